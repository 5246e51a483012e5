gc_tests(LIBS test_database)
# The others are of SQLite's files.
gc_postgres_test(same db moderation players reader submit)
