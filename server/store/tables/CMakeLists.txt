gc_library(gc_store_tables LIBS gc_store_interface gc_database gc_files gc_rank PACKAGES libsodium libzstd)
