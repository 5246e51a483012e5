gc_library(gc_screens PORTABLE LIBS gc_race)
