gc_library(gc_app LIBS gc_screens)
