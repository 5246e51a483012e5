# libghostclimb.a: the very objects that the game and the server link, with the headers that
# ghostclimb.h reaches. Both lists are worked out here, so that neither can fall behind.

include(CMakePackageConfigHelpers)

# Compiled here too, so that it is held to the same warnings and lint as the rest.
add_library(gc_sdk_example OBJECT example/hopper.c)
target_include_directories(gc_sdk_example PRIVATE .)
target_link_libraries(gc_sdk_example PRIVATE gc_inspect gc_bot)

set(objects "")
set(packages "")
gc_dependencies(gc_sdk_example libraries)
foreach(library IN LISTS libraries)
  if(library MATCHES "^PkgConfig::(.*)")
    list(APPEND packages ${${CMAKE_MATCH_1}_MODULE_NAME})
  else()
    list(APPEND objects $<TARGET_OBJECTS:${library}>)
  endif()
endforeach()

add_library(gc_sdk STATIC ${objects})
set_target_properties(gc_sdk PROPERTIES OUTPUT_NAME ghostclimb LINKER_LANGUAGE C)
add_dependencies(gc_sdk gc_inspect gc_bot)
install(TARGETS gc_sdk COMPONENT dev)

set(headers "")
function(install_with_includes file folder)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ghostclimb/${folder} COMPONENT dev)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} lines REGEX "^#include \"")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "\"(([a-z]+)/[a-z0-9_]+\\.h)\"" header "${line}")
    if(NOT CMAKE_MATCH_1 IN_LIST headers)
      list(APPEND headers ${CMAKE_MATCH_1})
      install_with_includes(${PROJECT_SOURCE_DIR}/common/${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    endif()
  endforeach()
  set(headers ${headers} PARENT_SCOPE)
endfunction()
install_with_includes(${CMAKE_CURRENT_SOURCE_DIR}/ghostclimb.h "")

list(JOIN packages " " packages_text)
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
