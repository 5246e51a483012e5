#include "os/draft.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define HIDDEN_PREFIX ".ghostclimb-draft-"
#define OWN_DESCRIPTORS "/proc/self/fd"

enum {
    ABANDONED_AFTER_S = 3600
};

static void remove_abandoned(const char *folder) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        AUTO_FREE char *path =
            g_str_has_prefix(name, HIDDEN_PREFIX) ? g_build_filename(folder, name, NULL) : NULL;
        struct stat status;
        if (path && lstat(path, &status) == 0 && time(NULL) - status.st_mtime > ABANDONED_AFTER_S) {
            unlink(path);
        }
    }
}

static char *new_hidden_path(const char *folder) {
    remove_abandoned(folder);
    AUTO_FREE char *unique = g_uuid_string_random();
    return g_strconcat(folder, "/" HIDDEN_PREFIX, unique, NULL);
}

FileDraft draft_open(const char *path, int mode) {
    FileDraft draft = {.descriptor = -1, .folder = g_path_get_dirname(path)};
    if (access(OWN_DESCRIPTORS, F_OK) == 0) { /* or a nameless file could never be named */
        draft.descriptor = open(draft.folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    }
    if (draft.descriptor < 0) {
        draft.hidden_path = new_hidden_path(draft.folder);
        draft.descriptor = open(draft.hidden_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    return draft;
}

static bool link_as(const FileDraft *draft, const char *path) {
    char source[sizeof OWN_DESCRIPTORS "/2147483647"];
    g_snprintf(source, sizeof source, OWN_DESCRIPTORS "/%d", draft->descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool draft_publish(FileDraft *draft, const char *path) {
    if (!draft->hidden_path) {
        if (link_as(draft, path)) {
            return true;
        }
        /* Only rename() can replace a file in one step, and it needs a name to start from. */
        draft->hidden_path = new_hidden_path(draft->folder);
        if (!link_as(draft, draft->hidden_path)) {
            return false;
        }
    }
    if (rename(draft->hidden_path, path) != 0) {
        return false;
    }
    g_clear_pointer(&draft->hidden_path, g_free);
    return true;
}

void draft_close(FileDraft *draft) {
    int cause = errno;
    if (draft->descriptor >= 0) {
        close(draft->descriptor);
    }
    if (draft->hidden_path) {
        unlink(draft->hidden_path);
    }
    g_free(draft->hidden_path);
    g_free(draft->folder);
    errno = cause;
}

bool descriptor_write_all(int descriptor, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(write(descriptor, (const char *)data + done, size - done));
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

bool path_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == EACCES; /* a folder may allow writing and not reading */
    }
    int cause = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    errno = cause;
    return cause == 0 || cause == EINVAL; /* some file systems cannot flush a folder */
}
