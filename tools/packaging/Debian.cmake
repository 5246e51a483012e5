# One .deb for each install component. tools/package builds them.

# Libraries that the programs link are found by dpkg-shlibdeps. DEPENDS names what else is needed.
function(gc_package component name)
  cmake_parse_arguments(ARG "" "SECTION;SUMMARY" "DEPENDS;RECOMMENDS;SUGGESTS" ${ARGN})
  string(TOUPPER ${component} key)
  foreach(field SECTION DEPENDS RECOMMENDS SUGGESTS)
    list(JOIN ARG_${field} ", " value)
    set(CPACK_DEBIAN_${key}_PACKAGE_${field} "${value}" PARENT_SCOPE)
  endforeach()
  set(CPACK_DEBIAN_${key}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${key}_DESCRIPTION "${ARG_SUMMARY}" PARENT_SCOPE)
  set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright COMPONENT ${component}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name})
endfunction()

gc_package(server ghostclimb-server SECTION games
  SUMMARY "The server: verified boards, live races and a web site. Its service starts once enabled."
  DEPENDS "systemd-standalone-sysusers | systemd-sysusers"
  SUGGESTS ghostclimb-tools postgresql)
# The server holds the browser's modules, and they hold a C library.
install(FILES /usr/share/doc/wasi-libc/copyright RENAME copyright.wasi-libc OPTIONAL
        COMPONENT server DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ghostclimb-server)
gc_package(tools ghostclimb-tools SECTION games
  SUMMARY "Tools that verify, trace and submit runs, and put a server under load.")
gc_package(dev libghostclimb-dev SECTION libdevel
  SUMMARY "The simulation and replays as a shared C library, with headers and examples."
  DEPENDS libc6-dev
  RECOMMENDS pkg-config)
if(GHOSTCLIMB_CLIENT)
  gc_package(game ghostclimb SECTION games
    SUMMARY "The game: climb an endless tower, and race the ghosts of other players' runs."
    DEPENDS "ghostclimb-server (= ${PROJECT_VERSION})" fonts-mplus
    RECOMMENDS fonts-noto-core fonts-unifont
    SUGGESTS ghostclimb-tools)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ghostclimb authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
# So that any build can be packaged, whatever prefix it was configured for.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA CONFIGURE_DEPENDS debian/*)
include(CPack)
