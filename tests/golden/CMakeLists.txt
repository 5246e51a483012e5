gc_tests(LIBS gc_files)
