if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_web_viewer gc_bot)
endif()
