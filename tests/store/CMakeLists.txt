gc_tests(LIBS gc_bot test_database ONLY_ON_POSTGRES two_servers)
# The others are of SQLite's files.
gc_postgres_test(all db moderation players reader submit two_servers)
