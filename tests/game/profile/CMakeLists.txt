if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS test_platform)
endif()
