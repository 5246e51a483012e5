gc_tests(LIBS gc_tiled gc_levels)
target_compile_definitions(test_tiled_editor
                           PRIVATE MAPS_FOLDER="${PROJECT_SOURCE_DIR}/common/levels/maps")
