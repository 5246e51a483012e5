gc_library(gc_profile PORTABLE LIBS gc_notices gc_platform)
