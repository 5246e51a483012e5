gc_subdirectories()
gc_program(ghostclimb LIBS gc_startup gc_sdl gc_qr COMPONENT game)
