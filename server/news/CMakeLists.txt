gc_library(gc_news LIBS gc_store PACKAGES libcurl jansson)
