gc_tests(LIBS gc_browser gc_files)
