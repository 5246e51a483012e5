gc_subdirectories()
gc_library(gc_core LIBS gc_core_live gc_core_queries)
