gc_library(test_database LIBS test_support gc_store)
