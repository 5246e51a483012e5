# Built natively only for its tests and the linter. Files.cmake builds it for browsers.
gc_library(gc_show LIBS gc_view)
