gc_tests(LIBS gc_bot gc_files test_route_shared)
