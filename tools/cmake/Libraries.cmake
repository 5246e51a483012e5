# The oldest release that will do of each library, by its pkg-config name. A comment names what an
# older one lacks.
set(GHOSTCLIMB_LIBRARIES
  cmocka>=1.1.5
  expat>=2.2
  fontconfig>=2.13
  fribidi>=1.0
  glib-2.0>=2.70        # G_OPTION_ENTRY_NULL
  icu-i18n>=67
  icu-uc>=67
  jansson>=2.13         # json_object_update_new()
  libcurl>=7.68         # curl_multi_wakeup()
  libenet>=1.3.17
  libmicrohttpd>=0.9.74 # MHD_create_response_from_buffer_with_free_callback_cls()
  libpng>=1.6.22        # png_image_write_to_memory()
  libpq>=14             # pipeline mode
  libqrencode>=4.0
  libsodium>=1.0.18
  libwslay>=1.1
  libxxhash>=0.8        # XXH3
  libzstd>=1.4
  sdl2>=2.24            # SDL_HINT_WINDOWS_DPI_SCALING
  SDL2_image>=2.0.5
  SDL2_ttf>=2.20        # TTF_SetFontScriptName()
  sqlite3>=3.37         # STRICT tables
  zlib>=1.2.11)

find_package(PkgConfig REQUIRED)

# Makes the target PkgConfig::NAME for PACKAGE, or stops and says what is missing or too old.
function(gc_find_library name package)
  set(wanted ${GHOSTCLIMB_LIBRARIES})
  list(FILTER wanted INCLUDE REGEX "^${package}>=")
  if(NOT wanted)
    message(FATAL_ERROR "Add ${package} to the list in ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endif()
  pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${wanted})
  if(NOT ${name}_FOUND AND package STREQUAL libwslay) # Debian's has no pkg-config file
    find_path(WSLAY_INCLUDE wslay/wslay.h REQUIRED)
    find_library(WSLAY_LIBRARY wslay REQUIRED)
    add_library(PkgConfig::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(PkgConfig::${name} INTERFACE ${WSLAY_INCLUDE})
    target_link_libraries(PkgConfig::${name} INTERFACE ${WSLAY_LIBRARY})
  elseif(NOT ${name}_FOUND)
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${package} ERROR_QUIET
                    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT found)
      set(found none)
    endif()
    message(FATAL_ERROR "Ghostclimb needs ${wanted}, and pkg-config finds ${found}")
  endif()
endfunction()
