gc_library(gc_app PORTABLE LIBS gc_screens gc_music)
