gc_library(gc_store_write LIBS gc_store_read)
