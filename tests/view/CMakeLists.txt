if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_view gc_bot)
endif()
