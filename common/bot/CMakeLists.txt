gc_library(gc_bot LIBS gc_replay)
