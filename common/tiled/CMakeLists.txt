gc_library(gc_tiled LIBS gc_sim gc_os m PACKAGES expat libzstd)
