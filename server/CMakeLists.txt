gc_subdirectories()
gc_program(ghostclimb-server SOURCES main.c LIBS gc_host COMPONENT server)
