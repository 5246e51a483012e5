gc_library(gc_online LIBS gc_net gc_profile)
