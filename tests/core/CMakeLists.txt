gc_tests(LIBS test_server gc_bot ONLY_ON_POSTGRES two_servers)
gc_postgres_test(runs copies downloads events uploads)
gc_postgres_test(players devices live players reports)
gc_postgres_test(two_servers two_servers)
