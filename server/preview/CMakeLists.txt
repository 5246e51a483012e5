gc_library(gc_preview LIBS gc_view PACKAGES libpng)

set(art ${PROJECT_SOURCE_DIR}/client/assets)
gc_embed(gc_preview preview_art ${art}/sprites.png ${art}/logo.png)
