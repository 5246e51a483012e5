gc_library(gc_news LIBS gc_store m PACKAGES libcurl jansson)
