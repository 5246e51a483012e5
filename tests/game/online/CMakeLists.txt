if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_online gc_bot gc_server_process)
endif()
