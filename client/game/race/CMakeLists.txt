gc_library(gc_race PORTABLE LIBS gc_ui gc_online gc_profile gc_bot)
