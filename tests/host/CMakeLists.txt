gc_tests(LIBS gc_host)
