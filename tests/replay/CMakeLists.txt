gc_tests(LIBS gc_bot gc_files)
target_link_options(test_replay_later_rules PRIVATE -Wl,--wrap=rules_find)
