# libghostclimb.so: the very objects that the game and the server link. Its exports and its headers
# are worked out from ghostclimb.h, so that neither list can fall behind.

include(CMakePackageConfigHelpers)

add_library(gc_sdk SHARED ghostclimb.c)
target_link_libraries(gc_sdk PRIVATE gc_inspect gc_bot)
set_target_properties(gc_sdk PROPERTIES OUTPUT_NAME ghostclimb VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
install(TARGETS gc_sdk COMPONENT dev)

gc_dependencies(gc_sdk libraries)
list(FILTER libraries EXCLUDE REGEX "^PkgConfig::")
foreach(library IN LISTS libraries)
  # Without the second option, -fPIC would stop gcc from inlining any function that is not static.
  target_compile_options(${library} PRIVATE -fPIC -fno-semantic-interposition)
endforeach()

# The paths of our headers that FILE includes, such as "sim/sim.h".
function(read_includes file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} lines REGEX "^#include \"")
  list(TRANSFORM lines REPLACE "^#include \"([^\"]+)\".*" "\\1")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

set(common ${PROJECT_SOURCE_DIR}/common)
set(main_header ${CMAKE_CURRENT_SOURCE_DIR}/ghostclimb.h)
read_includes(${main_header} interface)

# A declaration starts its line, and its name comes before the first "(", "[" or ";".
set(declaration "^[A-Za-z][A-Za-z0-9_ *]*[ *]([a-z][a-z0-9_]*)[[(;].*")
list(TRANSFORM interface PREPEND ${common}/ OUTPUT_VARIABLE files)
set(exports "")
set(options "")
foreach(file IN LISTS main_header files)
  file(STRINGS ${file} lines REGEX "${declaration}")
  list(FILTER lines EXCLUDE REGEX "^(static|typedef) ")
  foreach(line IN LISTS lines)
    if(line MATCHES "${declaration}")
      string(APPEND exports "    ${CMAKE_MATCH_1};\n")
      list(APPEND options LINKER:--undefined=${CMAKE_MATCH_1})
    endif()
  endforeach()
endforeach()
set(script ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${script} CONTENT "{\n  global:\n${exports}  local: *;\n};\n")
# With -Bsymbolic, the library uses its own error_new() even if a program has one too.
target_link_options(gc_sdk PRIVATE ${options} LINKER:--version-script=${script},-Bsymbolic,--as-needed)

set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/ghostclimb)
install(FILES ${main_header} DESTINATION ${include_folder} COMPONENT dev)
set(queue ${interface})
set(installed "")
while(queue)
  list(POP_FRONT queue header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${common}/${header} DESTINATION ${include_folder}/${folder} COMPONENT dev)
    read_includes(${common}/${header} included)
    list(APPEND queue ${included})
  endif()
endwhile()

file(RELATIVE_PATH includedir_from_libdir
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(ghostclimb.pc.in ghostclimb.pc @ONLY)
configure_file(GhostclimbConfig.cmake.in GhostclimbConfig.cmake @ONLY)
write_basic_package_version_file(GhostclimbConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ghostclimb.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT dev)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/GhostclimbConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/GhostclimbConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Ghostclimb COMPONENT dev)

install(DIRECTORY example DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT dev)
# Compiled here too, so that it is held to the same warnings and lint as the rest.
add_library(gc_sdk_example OBJECT example/hopper.c)
target_include_directories(gc_sdk_example PRIVATE . ${common})
