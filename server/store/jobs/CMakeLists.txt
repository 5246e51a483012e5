gc_library(gc_store_jobs LIBS gc_store_write)
