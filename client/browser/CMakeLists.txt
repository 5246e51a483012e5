# The game in a browser. ../web/Files.cmake links it, and bundles its scripts.
gc_library(gc_browser PORTABLE LIBS gc_app gc_web_runtime)
