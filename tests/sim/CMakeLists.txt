gc_tests(LIBS gc_bot gc_inspect m)
