gc_tests(LIBS gc_route)
