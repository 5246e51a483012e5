gc_library(gc_view PORTABLE LIBS gc_replay gc_levels m)
