gc_library(gc_web LIBS gc_admin gc_bot gc_core_courses gc_core_limits gc_news gc_preview gc_websocket
           PACKAGES libmicrohttpd jansson zlib)

file(GLOB pages CONFIGURE_DEPENDS pages/*)
gc_embed(gc_web web_pages ${pages} ${PROJECT_SOURCE_DIR}/client/browser/play.html)

# The server carries these files, to hand to browsers.
include(${PROJECT_SOURCE_DIR}/client/web/Files.cmake)
file(GLOB own_files CONFIGURE_DEPENDS static/*)
gc_embed(gc_web web_assets ${own_files} ${browser_files})
