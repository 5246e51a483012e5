gc_tests(LIBS gc_bot)
