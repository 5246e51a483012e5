gc_library(gc_rank LIBS gc_os)
