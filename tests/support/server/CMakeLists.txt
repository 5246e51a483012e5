gc_library(test_server LIBS test_database gc_core gc_host)
