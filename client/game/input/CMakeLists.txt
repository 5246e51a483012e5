gc_library(gc_input LIBS gc_profile)
