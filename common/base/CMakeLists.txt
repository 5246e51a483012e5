gc_library(gc_base PORTABLE)
target_compile_definitions(gc_base PUBLIC GHOSTCLIMB_VERSION="${PROJECT_VERSION}")

find_path(GHOSTCLIMB_STB_FOLDER stb_ds.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(gc_base SYSTEM PUBLIC ${GHOSTCLIMB_STB_FOLDER})
# Its hash shifts bytes into the sign bit.
set_source_files_properties(array.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift)
