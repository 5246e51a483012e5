gc_library(gc_level LIBS gc_sim gc_base m PACKAGES jansson zlib libzstd)

file(GLOB maps CONFIGURE_DEPENDS maps/*.tmj)
gc_embed(gc_level level_builtin_maps ${maps})
