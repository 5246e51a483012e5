gc_library(gc_likeness LIBS gc_replay gc_os)
