gc_library(gc_core_events LIBS gc_core_players)
