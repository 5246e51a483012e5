if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_online gc_bot test_platform)
endif()
