gc_library(gc_proto PORTABLE LIBS gc_replay)
