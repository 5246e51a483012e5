gc_library(gc_core LIBS gc_proto gc_store gc_likeness gc_names gc_level PACKAGES libsodium)
