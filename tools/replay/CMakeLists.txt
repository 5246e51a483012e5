# Each command_NAME.c is a subcommand: see command.h.
file(GLOB sources CONFIGURE_DEPENDS *.c)
set(command_list "")
foreach(source IN LISTS sources)
  if(source MATCHES "/command_([a-z]+)\\.c$")
    string(APPEND command_list "COMMAND(${CMAKE_MATCH_1})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT command_list.h CONTENT "${command_list}")

gc_program(ghostclimb-replay LIBS gc_bot gc_inspect gc_net gc_route PACKAGES jansson COMPONENT tools)
target_include_directories(ghostclimb-replay PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
gc_embed(ghostclimb-replay plot_files ${CMAKE_CURRENT_SOURCE_DIR}/plot.css)

install(FILES ghostclimb-replay.bash RENAME ghostclimb-replay COMPONENT tools
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
