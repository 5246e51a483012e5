if(GHOSTCLIMB_CLIENT)
  gc_library(test_platform LIBS test_server gc_desktop_platform)
endif()
