# The server's web site carries the viewer and the game, so only the desktop's parts are optional.
add_subdirectory(view)
add_subdirectory(web)
add_subdirectory(game)
add_subdirectory(browser)
if(GHOSTCLIMB_CLIENT)
  add_subdirectory(assets)
  add_subdirectory(desktop)
endif()
