file(GLOB pieces CONFIGURE_DEPENDS pieces/*/*.tmj)
set(script ${PROJECT_SOURCE_DIR}/tools/cmake/CompilePieces.cmake)
add_custom_command(OUTPUT pieces.c DEPENDS ${pieces} ${script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/pieces -DOUTPUT=pieces.c -P ${script})
gc_library(gc_sim PORTABLE GENERATED pieces.c)
