gc_library(gc_web_site LIBS gc_bot gc_preview gc_web_moderate)
