gc_tests(LIBS gc_web)
