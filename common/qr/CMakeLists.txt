gc_library(gc_qr LIBS gc_os PACKAGES libqrencode)
