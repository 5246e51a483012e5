gc_library(gc_notices PORTABLE LIBS gc_proto)
