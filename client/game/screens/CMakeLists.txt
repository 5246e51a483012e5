gc_library(gc_screens LIBS gc_race)
