gc_library(test_server LIBS test_support gc_core gc_host)
