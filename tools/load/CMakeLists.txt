# All but main.c is a library, for the benchmarks.
add_library(gc_load STATIC crowd.c player.c script.c tally.c)
target_include_directories(gc_load PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(gc_load PUBLIC gc_net gc_bot)

gc_program(ghostclimb-load SOURCES main.c LIBS gc_load COMPONENT tools)
