gc_library(gc_store_interface LIBS gc_likeness gc_names gc_proto PACKAGES jansson)
gc_subdirectories()
