gc_tests(LIBS test_server gc_bot ONLY_ON_POSTGRES two_servers)
gc_postgres_test(runs copies downloads events uploads)
gc_postgres_test(players devices live players reports)
# With one server, only a test holds the writers' lock, and waiting for it is idle time.
set_property(TEST core/postgres_runs core/postgres_players APPEND PROPERTY ENVIRONMENT
             PGOPTIONS=-clock_timeout=20ms)
gc_postgres_test(two_servers two_servers)
