gc_library(gc_core_monitor LIBS gc_proto gc_os)
