gc_library(gc_sdl LIBS gc_assets gc_app gc_os m PACKAGES sdl2 SDL2_ttf SDL2_image fontconfig fribidi)
