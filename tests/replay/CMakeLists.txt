gc_tests(LIBS gc_bot gc_files)
