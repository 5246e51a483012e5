gc_library(gc_websocket LIBS gc_net PACKAGES libwslay)
