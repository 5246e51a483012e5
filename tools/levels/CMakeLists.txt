gc_program(compile-levels LIBS gc_tiled)
