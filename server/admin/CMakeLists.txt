gc_library(gc_admin LIBS gc_likeness gc_proto gc_store PACKAGES jansson)
