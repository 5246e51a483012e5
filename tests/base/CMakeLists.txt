gc_tests()
