# What the ThreadSanitizer build needs. Other builds only compile it, so that it is linted.
add_library(glib_annotations STATIC glib_annotations.c)
_gc_link(glib_annotations "" glib-2.0)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS glib_annotations.c)
file(STRINGS glib_annotations.c wrapped REGEX "^WRAP\\(")
list(TRANSFORM wrapped REPLACE "^[^,]*, ([a-z_]+),.*" "LINKER:--wrap=\\1,--undefined=__wrap_\\1")
target_link_options(glib_annotations INTERFACE ${wrapped})

add_executable(planted_races planted_races.c)
_gc_link(planted_races "" glib-2.0)

if(GHOSTCLIMB_SANITIZE_THREADS)
  # Whatever uses GLib gets the annotations with it.
  set_property(TARGET PkgConfig::glib_2_0 APPEND PROPERTY INTERFACE_LINK_LIBRARIES glib_annotations)

  add_test(NAME threads/no_mistake COMMAND planted_races)
  foreach(mistake write_after_handing_over wrong_mutex free_before_joining)
    add_test(NAME threads/${mistake} COMMAND planted_races ${mistake})
    set_tests_properties(threads/${mistake} PROPERTIES ENVIRONMENT TSAN_OPTIONS=halt_on_error=1
                         PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race.*touch_shared")
  endforeach()
endif()
