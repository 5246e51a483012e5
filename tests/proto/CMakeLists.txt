gc_tests(LIBS gc_proto)
