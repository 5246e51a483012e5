gc_library(gc_sim PORTABLE)
