# The music as a module of its own, so that the game does not wait for it.
gc_library(gc_web_music PORTABLE LIBS gc_music)
