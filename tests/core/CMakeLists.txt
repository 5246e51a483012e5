gc_tests(LIBS test_server gc_bot)
target_link_options(test_core_later_rules PRIVATE -Wl,--wrap=rules_find)
