gc_library(gc_route LIBS gc_replay)

file(GLOB medals CONFIGURE_DEPENDS medals/*.ghost)
gc_embed(gc_route route_kept_medals ${medals})
