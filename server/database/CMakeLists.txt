gc_library(gc_database LIBS gc_os PACKAGES sqlite3 libpq)
