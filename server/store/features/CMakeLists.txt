gc_library(gc_store LIBS gc_store_jobs)
