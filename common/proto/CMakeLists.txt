gc_library(gc_proto LIBS gc_replay)
