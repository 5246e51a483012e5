gc_library(gc_core_players LIBS gc_core_limits gc_names gc_store)
