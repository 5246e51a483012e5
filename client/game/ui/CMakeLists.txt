gc_library(gc_ui LIBS gc_input gc_view)
