gc_library(gc_startup LIBS gc_app gc_inspect gc_net)
