if(GHOSTCLIMB_CLIENT)
  gc_tests(LIBS gc_online gc_desktop_platform gc_bot gc_server_process)
endif()
