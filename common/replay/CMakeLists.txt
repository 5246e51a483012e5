gc_library(gc_replay PORTABLE LIBS gc_sim gc_base gc_levels)
