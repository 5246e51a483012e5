/* Folders and databases that a store must refuse, and leave as they are. */

#include "os/file.h"
#include "rig.h"

#include <glib/gstdio.h>
#include <string.h>

static Blob *read_database(const Rig *rig) {
    AUTO_FREE char *path = rig_path(rig, "");
    return file_read(path, SIZE_MAX / 2, NULL);
}

static void write_database(const Rig *rig, const void *data, size_t size) {
    AUTO_FREE char *path = rig_path(rig, "");
    assert_true(file_write(path, data, size, FILE_MODE_PRIVATE, NULL));
}

static void assert_refused_unchanged(const Rig *rig, const char *words) {
    AUTO(Blob) before = read_database(rig);
    Error *error = NULL;
    assert_null(store_open(rig->folder, NULL, &error));
    assert_error(&error, ERROR_IO, words);
    AUTO(Blob) after = read_database(rig);
    assert_true(blob_equal(before, after));
    g_autoptr(GDir) folder = g_dir_open(rig->folder, 0, NULL);
    assert_string_equal(g_dir_read_name(folder), STORE_FILE_NAME);
    assert_null(g_dir_read_name(folder));
}

static void a_folder_has_one_store_at_a_time(void **state) {
    Rig *rig = *state;
    Error *error = NULL;
    assert_true(store_is_in_use(rig->folder));
    assert_null(store_open(rig->folder, NULL, &error));
    assert_error(&error, ERROR_IO, "another server is using");
    assert_int_equal(rig_submit(rig, "Ann", 100).status, STORE_STORED);
    rig_close(rig);
    assert_false(store_is_in_use(rig->folder));
}

static void a_file_is_no_folder(void **state) {
    AUTO_FREE char *path = rig_path(*state, "/data");
    Error *error = NULL;
    assert_null(store_open(path, NULL, &error));
    assert_error(&error, ERROR_IO, "cannot write to the folder");
}

static void another_programs_database_is_refused(void **state) {
    Rig *rig = *state;
    rig_close(rig);
    write_database(rig, "", 0);
    rig_sql(rig, "CREATE TABLE recipes (name)");
    assert_refused_unchanged(rig, "another program's database");
    rig_sql(rig, "PRAGMA journal_mode = WAL; PRAGMA application_id = 7; PRAGMA user_version = 1");
    assert_refused_unchanged(rig, "another program's database");
}

static void a_newer_database_is_refused(void **state) {
    Rig *rig = *state;
    rig_close(rig);
    rig_sql(rig, "PRAGMA user_version = 999");
    assert_refused_unchanged(rig, "schema version 999");
}

static void a_damaged_database_is_refused(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Ann", 100);
    rig_close(rig);
    AUTO(Blob) whole = read_database(rig);
    size_t size = whole->size;
    AUTO_FREE uint8_t *data = memory_copy(whole->data, size);
    write_database(rig, data, size / 2);
    assert_refused_unchanged(rig, "is damaged");

    memset(data + size / 2, 0xAB, 8192);
    write_database(rig, data, size);
    assert_refused_unchanged(rig, "is damaged");

    write_database(rig, data + 100, size - 100);
    assert_refused_unchanged(rig, "is damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_folder_has_one_store_at_a_time),     rig_test(a_file_is_no_folder),
        rig_test(another_programs_database_is_refused), rig_test(a_newer_database_is_refused),
        rig_test(a_damaged_database_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
