# What `cmake --install` and the packages hold besides the programs: the service, the desktop entry
# and the manuals. See docs/hosting.md.

set(share ${CMAKE_INSTALL_DATADIR})

# Makes PROGRAM's man page from its --help and man/PROGRAM.roff.
function(gc_man_page program section component)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.${section})
  set(man ${CMAKE_CURRENT_SOURCE_DIR}/man)
  add_custom_command(OUTPUT ${page} VERBATIM
    DEPENDS ${program} ${man}/make-page ${man}/help.awk ${man}/${program}.roff
    COMMAND ${man}/make-page $<TARGET_FILE:${program}> ${page})
  add_custom_target(man_${program} ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} COMPONENT ${component})
endfunction()

gc_man_page(ghostclimb-server 1 server)
gc_man_page(ghostclimb-replay 1 tools)
gc_man_page(ghostclimb-load 1 tools)

# The prefix may be chosen as late as `cmake --install`, and the unit has to name it.
install(CODE "set(source [[${CMAKE_CURRENT_SOURCE_DIR}]])
              set(bindir [[${CMAKE_INSTALL_BINDIR}]])
              include([[${CMAKE_CURRENT_SOURCE_DIR}/InstallService.cmake]])" COMPONENT server)
install(FILES sysusers.conf RENAME ghostclimb.conf DESTINATION lib/sysusers.d COMPONENT server)
install(FILES ghostclimb.bash RENAME ghostclimb-server COMPONENT server
        DESTINATION ${share}/bash-completion/completions)
install(FILES ghostclimb.bash RENAME ghostclimb-load COMPONENT tools
        DESTINATION ${share}/bash-completion/completions)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT server)

if(GHOSTCLIMB_CLIENT)
  gc_man_page(ghostclimb 6 game)
  install(FILES ghostclimb.desktop DESTINATION ${share}/applications COMPONENT game)
  install(FILES ghostclimb.xml DESTINATION ${share}/mime/packages COMPONENT game)
  install(FILES ghostclimb.bash RENAME ghostclimb COMPONENT game
          DESTINATION ${share}/bash-completion/completions)
endif()

include(Debian.cmake)
