gc_library(test_support LIBS gc_os PACKAGES cmocka)
target_compile_definitions(test_support PUBLIC TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
gc_subdirectories()
