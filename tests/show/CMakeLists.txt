if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_show gc_bot)
endif()
