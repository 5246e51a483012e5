if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_startup gc_sdl test_platform)
endif()
