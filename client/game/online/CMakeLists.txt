gc_library(gc_online PORTABLE LIBS gc_profile)
