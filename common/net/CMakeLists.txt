gc_library(gc_net LIBS gc_proto gc_os PACKAGES libenet libsodium)
