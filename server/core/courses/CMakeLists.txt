gc_library(gc_core_courses LIBS gc_core_monitor gc_files gc_store PACKAGES libsodium)
