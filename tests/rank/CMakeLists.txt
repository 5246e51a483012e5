gc_tests(LIBS gc_rank gc_sim)
