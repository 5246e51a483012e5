gc_library(gc_ui PORTABLE LIBS gc_input gc_view)
