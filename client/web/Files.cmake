# Sets `browser_files` to what a browser needs of the client: the art, the palette as CSS, and, where
# the tools for them are there, the replay viewer and the game. Those are built in web/ of the build
# folder, from which tools/packaging/web-zip takes them. The list has gzipped copies of the ones that
# shrink. The server includes this, so it works without SDL.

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

find_program(GHOSTCLIMB_ESBUILD esbuild)
find_program(GHOSTCLIMB_CWEBP cwebp)
find_path(GHOSTCLIMB_NODE_MODULES tweetnacl/nacl-fast.js PATHS /usr/share/nodejs /usr/lib/node_modules)
if(NOT (GHOSTCLIMB_HAS_WASM AND GHOSTCLIMB_ESBUILD AND GHOSTCLIMB_CWEBP AND GHOSTCLIMB_NODE_MODULES))
  message(STATUS "The web site will have no game and no replay viewer: see tools/setup viewer")
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/web)
set(packed ${CMAKE_CURRENT_BINARY_DIR}/packed)
file(MAKE_DIRECTORY ${folder} ${packed})

# Makes one small file of a script or a style sheet and all that it imports. Options may follow.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${client}/web/*.js ${client}/browser/*.js ${client}/browser/*.css)
function(bundle name source)
  add_custom_command(OUTPUT ${folder}/${name} VERBATIM
    DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/palette.css
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${GHOSTCLIMB_NODE_MODULES}:${CMAKE_CURRENT_BINARY_DIR}
            ${GHOSTCLIMB_ESBUILD} ${client}/${source} --bundle --minify --target=es2017
            --log-level=warning --outfile=${folder}/${name} ${ARGN})
endfunction()
bundle(site.js web/site.js)
bundle(showcase.js web/showcase.js)
bundle(viewer.js web/viewer.js)
# The comment has Chromium compile it all as it arrives, off the main thread.
bundle(play.js browser/main.js "--banner:js=//# allFunctionsCalledOnLoad")
bundle(ed25519.js browser/ed25519.js)
bundle(moderate.js browser/moderate.js)
bundle(worker.js browser/worker.js)
bundle(service_worker.js browser/service_worker/main.js)
bundle(play.css browser/play.css)
gc_wasm_module(${folder}/viewer.wasm gc_web_viewer)
gc_wasm_module(${folder}/game.wasm gc_browser)
gc_wasm_module(${folder}/music.wasm gc_web_music)

# All sounds as one download, in the order of their enum.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${client}/view/sound.h)
file(STRINGS ${client}/view/sound.h sounds REGEX "^    SOUND_[A-Z_0-9]+,")
list(FILTER sounds EXCLUDE REGEX SOUND_COUNT,)
list(TRANSFORM sounds TOLOWER)
list(TRANSFORM sounds REPLACE " +sound_([a-z_0-9]+),.*" "${client}/assets/sounds/\\1.wav")
add_custom_command(OUTPUT ${folder}/sounds.bin DEPENDS ${sounds} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E cat ${sounds} > ${folder}/sounds.bin)

# The notices that must go with the modules: ours, and that of the C library in them.
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licences)
find_file(GHOSTCLIMB_LIBC_LICENCE NAMES copyright LICENSE NO_DEFAULT_PATH
          PATHS /usr/share/doc/wasi-libc /usr/share/licenses/wasi-libc)
if(GHOSTCLIMB_LIBC_LICENCE)
  file(READ ${GHOSTCLIMB_LIBC_LICENCE} notice)
  string(APPEND licences "\n\nThe .wasm files contain wasi-libc, whose notice follows.\n\n${notice}")
else()
  message(WARNING "Set GHOSTCLIMB_LIBC_LICENCE to wasi-libc's licence, which the site must serve")
endif()
file(CONFIGURE OUTPUT ${folder}/licences.txt CONTENT "@licences@" @ONLY)

foreach(name viewer.js viewer.wasm play.js play.css worker.js service_worker.js game.wasm sounds.bin
             music.wasm ed25519.js moderate.js site.js showcase.js licences.txt)
  add_custom_command(OUTPUT ${packed}/${name} DEPENDS ${folder}/${name} VERBATIM
    COMMAND gzip -9nc ${folder}/${name} > ${packed}/${name})
  list(APPEND browser_files ${packed}/${name})
endforeach()

# The same pixels, in three quarters of the bytes.
add_custom_command(OUTPUT ${folder}/sprites.webp DEPENDS ${client}/assets/sprites.png VERBATIM
  COMMAND ${GHOSTCLIMB_CWEBP} -quiet -z 7 ${client}/assets/sprites.png -o ${folder}/sprites.webp)
list(APPEND browser_files ${folder}/sprites.webp)
foreach(file assets/home_screen.png browser/manifest.json)
  list(APPEND browser_files ${client}/${file})
  configure_file(${client}/${file} ${folder} COPYONLY)
endforeach()
configure_file(${client}/assets/ghostclimb.png ${folder} COPYONLY)

# A static host's page is the site's template, less its sections and tags.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${client}/browser/play.html)
file(READ ${client}/browser/play.html page)
string(REPLACE "{{static}}" "static/VERSION/" page "${page}")
string(REGEX REPLACE "^.*{{=page}}| *{{#[^\n]*\n|{{[^}]*}}" "" page "${page}")
file(WRITE ${folder}/index.html "${page}")
