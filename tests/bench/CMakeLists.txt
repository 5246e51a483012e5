if(GHOSTCLIMB_BENCH)
  add_test(NAME bench/a_bad_count_of_players_is_told COMMAND fill-data unmade many)
  set_tests_properties(bench/a_bad_count_of_players_is_told PROPERTIES
                       PASS_REGULAR_EXPRESSION "'many' is not a number of players")
endif()
