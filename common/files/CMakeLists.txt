gc_library(gc_files LIBS gc_replay gc_tiled gc_os PACKAGES zlib)
