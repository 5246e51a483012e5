gc_library(gc_view LIBS gc_replay)
