gc_library(gc_profile LIBS gc_files PACKAGES zlib)
