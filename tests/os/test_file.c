#include "base/text.h"
#include "os/file.h"
#include "support/check.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_file_is_read_up_to_its_limit_and_no_further(void **unused G_GNUC_UNUSED) {
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, "five", NULL);
    AUTO(Error) error = NULL;
    assert_null(file_read(path, 5, &error));
    assert_error(&error, ERROR_IO, "No such file");

    assert_true(file_write(path, "12345", 5, FILE_MODE_PRIVATE, NULL));
    AUTO(Blob) content = file_read(path, 5, NULL);
    assert_memory_equal(content->data, "12345", 5);
    assert_null(file_read(path, 4, &error));
    assert_error(&error, ERROR_TOO_LARGE, "limit of 4 bytes");
    assert_null(file_read(folder, 5, &error));
    assert_error(&error, ERROR_IO, "Is a directory");
    scratch_free(folder);
}

static void a_link_is_written_through_and_never_replaced(void **unused G_GNUC_UNUSED) {
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, "file", NULL);
    AUTO_FREE char *alias = g_build_filename(folder, "alias", NULL);
    assert_int_equal(symlink("file", alias), 0);
    AUTO(Error) error = NULL;
    assert_false(file_write(alias, "new", 3, FILE_MODE_PRIVATE, &error));
    assert_error(&error, ERROR_IO, "alias: No such file");

    assert_true(file_write(path, "older", 5, FILE_MODE_PRIVATE, NULL));
    assert_true(file_write(alias, "new", 3, FILE_MODE_PRIVATE, NULL));
    assert_true(g_file_test(alias, G_FILE_TEST_IS_SYMLINK));
    AUTO(Blob) content = file_read(path, 3, NULL);
    assert_memory_equal(content->data, "new", 3);
    scratch_free(folder);
}

static void a_pipe_is_written_to_and_never_replaced(void **unused G_GNUC_UNUSED) {
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, "pipe", NULL);
    assert_int_equal(mkfifo(path, FILE_MODE_PRIVATE), 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(file_write(path, "new", 3, FILE_MODE_PRIVATE, NULL));
    char received[4] = "";
    assert_int_equal(read(reader, received, 3), 3);
    assert_string_equal(received, "new");
    close(reader);
    scratch_free(folder);
}

static void printable_text_cannot_steer_a_terminal(void **unused G_GNUC_UNUSED) {
    AUTO_FREE char *text = text_printable("é\033\n\xff\xe2\x80\xae名\xe2\x80\xac");
    assert_string_equal(text, "é\uFFFD\uFFFD\uFFFD\uFFFD名\uFFFD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_up_to_its_limit_and_no_further),
        cmocka_unit_test(a_link_is_written_through_and_never_replaced),
        cmocka_unit_test(a_pipe_is_written_to_and_never_replaced),
        cmocka_unit_test(printable_text_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
