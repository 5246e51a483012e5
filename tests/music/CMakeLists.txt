gc_tests(LIBS gc_music m)
