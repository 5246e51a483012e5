gc_tests(LIBS gc_names)
