if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_startup test_platform)
endif()
