gc_tests(LIBS gc_net)
