gc_library(gc_input PORTABLE LIBS gc_profile)
