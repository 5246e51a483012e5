gc_library(gc_core LIBS gc_net gc_store gc_likeness gc_names PACKAGES libsodium)
