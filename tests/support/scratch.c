#include "support/scratch.h"

#include "os/file.h"
#include "support/check.h"

#include <glib.h>

char *scratch_new(void) {
    g_autoptr(GError) error = NULL;
    char *folder = g_dir_make_tmp("ghostclimb tést-XXXXXX", &error);
    g_assert_no_error(error);
    return folder;
}

void scratch_free(char *folder) {
    assert_true(file_remove_tree(folder));
    g_free(folder);
}
