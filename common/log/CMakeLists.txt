gc_library(gc_log LIBS gc_replay PACKAGES jansson)
