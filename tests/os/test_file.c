#include "base/macros.h"
#include "base/text.h"
#include "os/file.h"
#include "support/check.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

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

static unsigned count_files(const char *folder) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(dir)) {
        count++;
    }
    return count;
}

/* A limit on the size of files kills the writer part of the way through. */
static void die_while_writing(const char *path) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit(file_write(path, "much too long", 13, FILE_MODE_PRIVATE, NULL));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
}

static void a_killed_writer_leaves_the_folder_as_it_was(void **unused G_GNUC_UNUSED) {
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, "run.ghost", NULL);
    die_while_writing(path);
    assert_int_equal(count_files(folder), 0);

    assert_true(file_write(path, "old", 3, FILE_MODE_PRIVATE, NULL));
    die_while_writing(path);
    assert_int_equal(count_files(folder), 1);
    AUTO(Blob) content = file_read(path, 3, NULL);
    assert_memory_equal(content->data, "old", 3);
    scratch_free(folder);
}

static void an_abandoned_draft_is_removed_and_a_fresh_one_kept(void **unused G_GNUC_UNUSED) {
    char *folder = scratch_new();
    AUTO_FREE char *abandoned = g_build_filename(folder, ".ghostclimb-draft-1", NULL);
    AUTO_FREE char *fresh = g_build_filename(folder, ".ghostclimb-draft-2", NULL);
    AUTO_FREE char *path = g_build_filename(folder, "settings.ini", NULL);
    const char *const paths[] = {abandoned, fresh, path};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_true(file_write_unsynced(paths[i], "", 0, FILE_MODE_PRIVATE, NULL));
    }
    assert_int_equal(utime(abandoned, &(struct utimbuf){0}), 0);
    assert_true(file_write(path, "new", 3, FILE_MODE_PRIVATE, NULL));
    assert_true(g_file_test(fresh, G_FILE_TEST_EXISTS));
    assert_int_equal(count_files(folder), 2);
    scratch_free(folder);
}

static void a_file_or_folder_has_one_lock_holder_at_a_time(void **unused G_GNUC_UNUSED) {
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, "journal", NULL);
    FileLock *locks[] = {file_lock_create(path, NULL), file_lock_take(folder, false, NULL)};
    assert_true(file_lock_append(locks[0], "a", 1) && file_lock_append(locks[0], "b", 1));
    const char *const paths[] = {path, folder};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        AUTO(Error) error = NULL;
        assert_true(file_lock_is_held(paths[i]));
        assert_null(file_lock_take(paths[i], false, &error));
        assert_error(&error, ERROR_REFUSED, paths[i]);
        file_lock_release(locks[i]);
        assert_false(file_lock_is_held(paths[i]));
    }
    AUTO(Blob) content = file_read(path, 2, NULL);
    assert_memory_equal(content->data, "ab", 2);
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
        cmocka_unit_test(a_killed_writer_leaves_the_folder_as_it_was),
        cmocka_unit_test(an_abandoned_draft_is_removed_and_a_fresh_one_kept),
        cmocka_unit_test(a_file_or_folder_has_one_lock_holder_at_a_time),
        cmocka_unit_test(a_pipe_is_written_to_and_never_replaced),
        cmocka_unit_test(printable_text_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
