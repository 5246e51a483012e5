gc_tests(LIBS gc_inspect gc_bot)
target_link_options(test_inspect_expectations PRIVATE LINKER:--wrap=sim_hash) # to count its calls

# Every input log below tests/logs is a test, with nothing to register.
add_test(NAME logs COMMAND ghostclimb-replay verify --invariants --quiet
                           ${PROJECT_SOURCE_DIR}/tests/logs)

# altered/ghostclimb-replay has a deliberate bug of one line, for the tools to find: a body that
# falls fast meets nothing. Its sim.c comes before gc_sim's, which the linker then leaves out.
# It recorded docs/bug.ghost, and does so again if it converts that to a log and back.
set(original ${PROJECT_SOURCE_DIR}/common/sim/sim.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
file(READ ${original} sound)
string(REPLACE "if (now < last && stretch_can_start(&state->clearance, body))"
       "if (body->vy < -SIM_PX_PER_S(350)) { body->x += body->vx; body->y += body->vy; } \
        else if (last == 0)" # never, so that it meets every tick
       altered "${sound}")
if(altered STREQUAL sound)
  message(WARNING "${original} has lost the line that this file alters, so tests will fail")
endif()
file(CONFIGURE OUTPUT altered_sim.c CONTENT "${altered}" @ONLY)

add_executable(altered_replay altered_sim.c $<TARGET_OBJECTS:ghostclimb-replay>)
target_link_libraries(altered_replay PRIVATE $<TARGET_PROPERTY:ghostclimb-replay,LINK_LIBRARIES>)
add_dependencies(altered_replay ghostclimb-replay)
set_target_properties(altered_replay PROPERTIES OUTPUT_NAME ghostclimb-replay
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/altered)
