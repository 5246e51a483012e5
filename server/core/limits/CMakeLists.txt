gc_library(gc_core_limits LIBS gc_core_monitor gc_os gc_store PACKAGES libsodium)
