gc_library(gc_names LIBS gc_base PACKAGES icu-i18n icu-uc)
