gc_tests(LIBS gc_os)
