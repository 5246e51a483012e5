# `cmake --build build --target medals` plays the built-in levels' medal runs again.
gc_program(make-medals LIBS gc_bot gc_os)
set_target_properties(make-medals PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(medals COMMAND make-medals ${PROJECT_SOURCE_DIR}/common/bot/medals VERBATIM
                  USES_TERMINAL)
