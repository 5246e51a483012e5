if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_desktop_platform)
endif()
