# The server's web site carries the viewer, so these two are built without the game too.
add_subdirectory(view)
add_subdirectory(web)
if(GHOSTCLIMB_CLIENT)
  add_subdirectory(assets)
  add_subdirectory(game)
  add_subdirectory(desktop)
endif()
