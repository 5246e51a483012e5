if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_input)
endif()
