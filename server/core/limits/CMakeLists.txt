gc_library(gc_core_limits LIBS gc_core_monitor PACKAGES libsodium)
