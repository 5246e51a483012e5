gc_library(gc_core_rivals LIBS gc_core_players)
