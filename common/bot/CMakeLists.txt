gc_library(gc_bot PORTABLE LIBS gc_replay gc_route)

file(GLOB medals CONFIGURE_DEPENDS medals/*.run)
gc_embed(gc_bot bot_kept_medals ${medals})
