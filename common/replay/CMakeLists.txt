gc_library(gc_replay LIBS gc_sim gc_base gc_level PACKAGES zlib)
