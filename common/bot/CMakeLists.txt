gc_library(gc_bot LIBS gc_replay gc_route)
