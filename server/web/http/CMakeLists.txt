gc_library(gc_web_http LIBS gc_core_limits gc_websocket PACKAGES libmicrohttpd zlib)
