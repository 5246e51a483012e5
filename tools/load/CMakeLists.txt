# All but main.c is a library, for the benchmarks.
add_library(gc_load STATIC connection.c player.c stats.c swarm.c)
target_include_directories(gc_load PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(gc_load PUBLIC gc_websocket gc_bot gc_files)

gc_program(ghostclimb-load SOURCES main.c LIBS gc_load COMPONENT tools)

add_library(gc_server_process STATIC server_process.c)
target_include_directories(gc_server_process PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(gc_server_process PUBLIC gc_net)
target_compile_definitions(gc_server_process PUBLIC SERVER_PROGRAM="$<TARGET_FILE:ghostclimb-server>")
set_target_properties(gc_server_process PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(gc_server_process ghostclimb-server)
