gc_library(gc_base PACKAGES glib-2.0)
target_compile_definitions(gc_base PUBLIC GHOSTCLIMB_VERSION="${PROJECT_VERSION}")
