gc_library(gc_assets LIBS gc_base gc_view)
file(GLOB sounds CONFIGURE_DEPENDS sounds/*.wav)
gc_embed(gc_assets assets_files ${CMAKE_CURRENT_SOURCE_DIR}/sprites.png
         ${CMAKE_CURRENT_SOURCE_DIR}/ghostclimb.png ${sounds})

install(FILES ghostclimb.png COMPONENT game
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
