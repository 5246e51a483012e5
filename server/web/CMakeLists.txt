gc_subdirectories()
gc_library(gc_web LIBS gc_web_site)
