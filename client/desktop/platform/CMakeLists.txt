gc_library(gc_desktop_platform LIBS gc_profile gc_net gc_files gc_inspect gc_qr)
