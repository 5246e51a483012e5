gc_library(gc_route PORTABLE LIBS gc_replay)
