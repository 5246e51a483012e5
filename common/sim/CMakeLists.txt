file(GLOB pieces CONFIGURE_DEPENDS pieces/*/*.tmj)
set(script ${PROJECT_SOURCE_DIR}/tools/cmake/CompilePieces.cmake)
add_custom_command(OUTPUT pieces.c DEPENDS ${pieces} ${script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/pieces -DOUTPUT=pieces.c -P ${script})
gc_library(gc_sim PORTABLE GENERATED pieces.c)

# The bots' searches are most of the sanitized tests' time. The simulation touches only what its
# caller hands it, and the fuzzers check it in full.
if(GHOSTCLIMB_SANITIZE)
  target_compile_options(gc_sim PRIVATE -O2 -fno-sanitize-address-use-after-scope)
elseif(GHOSTCLIMB_SANITIZE_THREADS)
  target_compile_options(gc_sim PRIVATE -fno-sanitize=thread)
endif()
