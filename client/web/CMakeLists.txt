add_subdirectory(runtime)
add_subdirectory(music)

# The web site's replay viewer. Files.cmake links it for browsers.
gc_library(gc_web_viewer PORTABLE LIBS gc_web_runtime)
