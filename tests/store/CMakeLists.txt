gc_tests(LIBS gc_store)
