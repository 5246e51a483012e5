gc_library(gc_route LIBS gc_files)

file(GLOB medals CONFIGURE_DEPENDS medals/*.ghost)
gc_embed(gc_route route_kept_medals ${medals})
