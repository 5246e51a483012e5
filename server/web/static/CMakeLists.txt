gc_library(gc_web_static LIBS gc_base PACKAGES libxxhash)

include(${PROJECT_SOURCE_DIR}/client/web/Files.cmake)
file(GLOB styles CONFIGURE_DEPENDS *.css)
gc_embed(gc_web_static web_static_files ${styles} ${browser_files})
