gc_library(gc_names LIBS gc_os PACKAGES icu-i18n icu-uc)
