#include "run_paths.h"

#include "inspect/run_file.h"
#include "os/file.h"

#include <string.h>

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_folder(GPtrArray *paths, const char *folder, Error **error) {
    g_autoptr(GDir) dir = file_open_folder(folder, error);
    if (!dir) {
        return false;
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (*name != '.') {
            g_ptr_array_add(entries, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_sort(entries, compare_paths);
    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (run_file_form(path) != FORM_UNKNOWN) {
                g_ptr_array_add(paths, text_copy(path));
            }
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !add_folder(paths, path, error)) {
            return false;
        }
    }
    return true;
}

GPtrArray *run_paths_expand(char **operands, Error **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(free);
    for (char **operand = operands; *operand; operand++) {
        guint before = paths->len;
        if (!g_file_test(*operand, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_add(paths, text_copy(*operand));
        } else if (!add_folder(paths, *operand, error)) {
            return NULL;
        } else if (paths->len == before) {
            error_put(error, ERROR_USAGE, "%s holds no .ghost or .txt files", *operand);
            return NULL;
        }
    }
    return TAKE(paths);
}
