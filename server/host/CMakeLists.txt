gc_library(gc_host LIBS gc_core gc_net gc_admin gc_web gc_qr)
