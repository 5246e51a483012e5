gc_library(gc_os LIBS gc_base PACKAGES glib-2.0 jansson zlib)
