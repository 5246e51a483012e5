# Runs during the install: writes the systemd unit for this prefix, and the configuration file
# unless there is one already.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
cmake_path(ABSOLUTE_PATH bindir BASE_DIRECTORY "${prefix}")
set(config "${prefix}/etc/ghostclimb")
if(prefix STREQUAL "/usr")
  set(config /etc/ghostclimb)
endif()

set(unit "${prefix}/lib/systemd/system/ghostclimb-server.service")
message(STATUS "Installing: $ENV{DESTDIR}${unit}")
configure_file("${source}/ghostclimb-server.service.in" "$ENV{DESTDIR}${unit}"
               NO_SOURCE_PERMISSIONS @ONLY)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${unit}")

if(NOT EXISTS "$ENV{DESTDIR}${config}/server.ini")
  file(INSTALL "${source}/server.ini" DESTINATION "${config}")
endif()
