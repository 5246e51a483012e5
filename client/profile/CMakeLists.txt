gc_library(gc_profile LIBS gc_replay PACKAGES zlib)
