gc_library(gc_net LIBS gc_proto PACKAGES libenet libsodium)
