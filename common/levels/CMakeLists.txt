file(GLOB maps CONFIGURE_DEPENDS maps/*.tmj)
add_custom_command(OUTPUT plans.c DEPENDS ${maps} VERBATIM COMMAND compile-levels plans.c ${maps})
gc_library(gc_levels PORTABLE LIBS gc_sim gc_base GENERATED plans.c)
