# Sets `browser_files` to what a browser needs of the client: the art, the palette as CSS, and, where
# clang can build it, the viewer. The server includes this, so it works without the game and SDL.

set(client ${PROJECT_SOURCE_DIR}/client)
set(common ${PROJECT_SOURCE_DIR}/common)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${client}/view/palette.h)
file(STRINGS ${client}/view/palette.h colors REGEX "^#define COLOR_[A-Z]+ 0x")
list(TRANSFORM colors REPLACE "#define COLOR_([A-Z]+) 0x(......).*" "--\\1: #\\2")
string(TOLOWER "${colors}" colors)
file(CONFIGURE OUTPUT palette.css CONTENT ":root {${colors}}\n")

set(browser_files ${CMAKE_CURRENT_BINARY_DIR}/palette.css)
foreach(art backdrop ghostclimb icons logo)
  list(APPEND browser_files ${client}/assets/${art}.png)
endforeach()

option(GHOSTCLIMB_VIEWER "Build the web site's replay viewer, if clang and lld are there" ON)
find_program(GHOSTCLIMB_WASM_CLANG clang)
find_program(GHOSTCLIMB_WASM_LD wasm-ld)
if(NOT (GHOSTCLIMB_VIEWER AND GHOSTCLIMB_WASM_CLANG AND GHOSTCLIMB_WASM_LD))
  message(STATUS "The web site will have no replay viewer, which needs clang and lld")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${client}/web/*.c ${client}/view/*.c ${common}/sim/*.c)
list(APPEND sources ${common}/base/bytes.c)
foreach(name content inputs level_codec playback result verifier)
  list(APPEND sources ${common}/replay/${name}.c)
endforeach()

set(objects "")
foreach(source IN LISTS sources)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.wasm.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
    COMMAND ${GHOSTCLIMB_WASM_CLANG} --target=wasm32 -std=c11 -O2 -ffreestanding -mbulk-memory
            -fvisibility=hidden -I${client} -I${common} -MD -MF ${object}.d -c ${source}
            -o ${object})
  list(APPEND objects ${object})
endforeach()

# The stack comes first, so that running out of it traps and harms no data.
set(wasm ${CMAKE_CURRENT_BINARY_DIR}/viewer.wasm)
add_custom_command(OUTPUT ${wasm} DEPENDS ${objects} VERBATIM
  COMMAND ${GHOSTCLIMB_WASM_LD} --no-entry --export-dynamic --import-undefined --strip-all
          --stack-first -z stack-size=262144 ${objects} -o ${wasm})

file(GLOB scripts CONFIGURE_DEPENDS ${client}/web/*.js)
list(APPEND browser_files ${wasm} ${scripts} ${client}/assets/sprites.png)
