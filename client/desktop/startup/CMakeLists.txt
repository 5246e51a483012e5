gc_library(gc_startup LIBS gc_app gc_desktop_platform)
