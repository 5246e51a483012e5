# What the game and the site's viewer both need to run in a page.
gc_library(gc_web_runtime PORTABLE LIBS gc_view)
