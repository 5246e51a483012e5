gc_library(gc_web_moderate LIBS gc_admin gc_web_pages)
