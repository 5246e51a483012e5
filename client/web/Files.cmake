# Sets `browser_files` to what a browser needs of the client: the art, the palette as CSS, and, where
# clang can build it, the viewer. The server includes this, so it works without the game and SDL.

set(client ${PROJECT_SOURCE_DIR}/client)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${client}/view/palette.h)
file(STRINGS ${client}/view/palette.h colors REGEX "^#define COLOR_[A-Z]+ 0x")
list(TRANSFORM colors REPLACE "#define COLOR_([A-Z]+) 0x(......).*" "--\\1: #\\2")
string(TOLOWER "${colors}" colors)
file(CONFIGURE OUTPUT palette.css CONTENT ":root {${colors}}\n")

set(browser_files ${CMAKE_CURRENT_BINARY_DIR}/palette.css)
foreach(art backdrop ghostclimb icons logo)
  list(APPEND browser_files ${client}/assets/${art}.png)
endforeach()

if(NOT GHOSTCLIMB_HAS_WASM)
  message(STATUS "The web site will have no replay viewer, which needs clang, lld and wasi-libc")
  return()
endif()
gc_wasm_module(${CMAKE_CURRENT_BINARY_DIR}/viewer.wasm gc_web_viewer)
file(GLOB scripts CONFIGURE_DEPENDS ${client}/web/*.js)
list(APPEND browser_files ${CMAKE_CURRENT_BINARY_DIR}/viewer.wasm ${scripts}
     ${client}/assets/sprites.png)
