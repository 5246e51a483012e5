gc_library(gc_music PORTABLE LIBS gc_base m)
