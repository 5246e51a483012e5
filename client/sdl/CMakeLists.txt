gc_library(gc_sdl LIBS gc_assets m PACKAGES sdl2 SDL2_ttf SDL2_image fontconfig fribidi)
