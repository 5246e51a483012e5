gc_library(gc_inspect LIBS gc_files PACKAGES jansson)
