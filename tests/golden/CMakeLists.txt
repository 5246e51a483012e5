gc_tests(LIBS gc_replay)
