gc_tests(LIBS gc_admin test_store_shared)
