gc_subdirectories()
gc_program(ghostclimb LIBS gc_app gc_sdl COMPONENT game)
