gc_subdirectories()
