gc_tests(LIBS test_server gc_bot)
