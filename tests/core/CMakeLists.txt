gc_tests(LIBS gc_core gc_host gc_bot)
