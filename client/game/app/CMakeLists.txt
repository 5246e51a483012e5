gc_library(gc_app LIBS gc_profile gc_online gc_view gc_bot gc_inspect)
