gc_library(gc_platform PORTABLE LIBS gc_proto)
gc_subdirectories()
