#include "support/scratch.h"

#include "support/check.h"

#include <ftw.h>
#include <stdio.h>

char *scratch_new(void) {
    g_autoptr(GError) error = NULL;
    char *folder = g_dir_make_tmp("ghostclimb tést-XXXXXX", &error);
    assert_no_error(error);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

void scratch_free(char *folder) {
    assert_int_equal(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    g_free(folder);
}
