gc_tests(LIBS gc_level)
target_compile_definitions(test_level_editor
                           PRIVATE MAPS_FOLDER="${PROJECT_SOURCE_DIR}/common/level/maps")
