#include "os/file.h"

#include "os/glib_error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HIDDEN_PREFIX ".ghostclimb-draft-"
#define OWN_DESCRIPTORS "/proc/self/fd"

enum {
    ABANDONED_AFTER_S = 3600,
    MAX_OPEN_FOLDERS = 16
};

/* A file that is written first and named afterwards, so that nobody sees half of it.
 *
 * Where the file system allows, a draft has no name at all, and a kill leaves nothing behind.
 * Elsewhere, and for an instant when it replaces a file, it has a hidden name. What a kill leaves
 * under such a name is removed the next time that one is needed in that folder, an hour on. */
typedef struct {
    int descriptor; /* -1 if it could not be opened */
    char *folder;
    char *hidden_path; /* or NULL */
} FileDraft;

struct FileLock {
    int descriptor;
};

static Blob *fail_to_read(const char *path, Error **error) {
    return error_null(error, ERROR_IO, "cannot read %s: %s", path, g_strerror(errno));
}

static Blob *read_stream(FILE *stream, const char *path, size_t limit, Error **error) {
    g_autoptr(GByteArray) content = g_byte_array_new();
    uint8_t block[16384];
    for (size_t got = sizeof block; got == sizeof block;) {
        got = fread(block, 1, sizeof block, stream);
        if (content->len + got > limit) {
            return error_null(error, ERROR_TOO_LARGE, "%s is larger than the limit of %zu bytes",
                              path, limit);
        }
        g_byte_array_append(content, block, (guint)got);
    }
    if (ferror(stream)) {
        return fail_to_read(path, error);
    }
    size_t size = content->len;
    return blob_take(g_byte_array_steal(content, NULL), size);
}

Blob *file_read(const char *path, size_t limit, Error **error) {
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, "standard input", limit, error);
    }
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return fail_to_read(path, error);
    }
    Blob *content = read_stream(stream, path, limit, error);
    fclose(stream);
    return content;
}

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

/* In the folder of `path`. Close it even if it failed. */
static FileDraft draft_open(const char *path, int mode) {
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

/* Replaces whatever is at `path`. */
static bool draft_publish(FileDraft *draft, const char *path) {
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
    RELEASE(draft->hidden_path, free);
    return true;
}

/* Discards it unless it was published. */
static void draft_close(FileDraft *draft) {
    if (draft->descriptor >= 0) {
        close(draft->descriptor);
    }
    if (draft->hidden_path) {
        unlink(draft->hidden_path);
    }
    free(draft->hidden_path);
    free(draft->folder);
}
DEFINE_AUTO_CLEAR(FileDraft, draft_close)

static bool write_all(int descriptor, const void *data, size_t size) {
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

/* Waits until a file's content, or a folder's list of names, is on the disk. */
static bool path_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == EACCES; /* a folder may allow writing and not reading */
    }
    int cause = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    errno = cause;
    return cause == 0 || cause == EINVAL; /* some file systems cannot flush a folder */
}

static bool fail_to_write(const char *path, Error **error) {
    return error_set(error, ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
}

static bool write_into(const char *path, const void *data, size_t size, Error **error) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_to_write(path, error);
    }
    bool written = write_all(descriptor, data, size) || fail_to_write(path, error);
    close(descriptor);
    return written;
}

static bool replace(const char *path, const void *data, size_t size, int mode, bool durable,
                    Error **error) {
    /* Renaming a new file over a link, a pipe or a device would destroy it. */
    AUTO_FREE char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    struct stat status;
    if (lstat(target, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_into(path, data, size, error);
    }
    AUTO_CLEAR(FileDraft) draft = draft_open(target, mode);
    int file = draft.descriptor;
    /* The file is flushed again once it has a name, as its count of links has changed. */
    bool written = file >= 0 && write_all(file, data, size) && (!durable || fdatasync(file) == 0) &&
                   draft_publish(&draft, target) &&
                   (!durable || (fsync(file) == 0 && path_sync(draft.folder)));
    return written || fail_to_write(path, error);
}

bool file_write(const char *path, const void *data, size_t size, int mode, Error **error) {
    return replace(path, data, size, mode, true, error);
}

bool file_write_unsynced(const char *path, const void *data, size_t size, int mode, Error **error) {
    return replace(path, data, size, mode, false, error);
}

bool file_rename(const char *from, const char *to, Error **error) {
    AUTO_FREE char *folder = g_path_get_dirname(to);
    return (path_sync(from) && rename(from, to) == 0 && path_sync(folder)) ||
           fail_to_write(to, error);
}

char *file_stem(const char *path) {
    char *name = g_path_get_basename(path);
    char *ending = strrchr(name, '.');
    if (ending) {
        *ending = '\0';
    }
    return name;
}

bool file_has_ending(const char *path, const char *ending) {
    const char *own = strrchr(path, '.');
    return own && text_equal_any_case(own, ending);
}

uint64_t file_change_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    uint64_t changed_ns =
        (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
    return changed_ns + status.st_ino + ((uint64_t)status.st_size << 32);
}

bool folder_make(const char *path, Error **error) {
    return (g_mkdir_with_parents(path, 0700) == 0 && access(path, R_OK | W_OK | X_OK) == 0) ||
           error_set(error, ERROR_IO, "cannot write to the folder %s: %s", path, g_strerror(errno));
}

GDir *file_open_folder(const char *path, Error **error) {
    GError *cause = NULL;
    GDir *folder = g_dir_open(path, 0, &cause);
    error_from_glib(error, &cause);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool file_remove_tree(const char *path) {
    return nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}

FileLock *file_lock_take(const char *path, bool wait, Error **error) {
    AUTO(FileLock) lock = memory_new(FileLock, 1);
    int flags = g_file_test(path, G_FILE_TEST_IS_DIR) ? O_RDONLY : O_RDWR | O_CREAT;
    lock->descriptor = open(path, flags | O_CLOEXEC, FILE_MODE_PRIVATE);
    if (lock->descriptor >= 0 &&
        TEMP_FAILURE_RETRY(flock(lock->descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB)) == 0) {
        return TAKE(lock);
    }
    return error_null(error, errno == EWOULDBLOCK ? ERROR_REFUSED : ERROR_IO, "cannot lock %s: %s",
                      path, g_strerror(errno));
}

FileLock *file_lock_create(const char *path, Error **error) {
    AUTO_CLEAR(FileDraft) draft = draft_open(path, FILE_MODE_SHARED);
    if (draft.descriptor < 0 || flock(draft.descriptor, LOCK_EX) != 0 ||
        !draft_publish(&draft, path) || !path_sync(draft.folder)) {
        fail_to_write(path, error);
        return NULL;
    }
    FileLock lock = {draft.descriptor};
    draft.descriptor = -1;
    return memory_copy(&lock, sizeof lock);
}

bool file_lock_append(FileLock *lock, const void *data, size_t size) {
    int file = lock->descriptor;
    off_t end = lseek(file, 0, SEEK_END);
    if (write_all(file, data, size) && fdatasync(file) == 0) {
        return true;
    }
    TEMP_FAILURE_RETRY(ftruncate(file, end));
    return false;
}

bool file_lock_is_held(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0;
    close(descriptor);
    return held;
}

void file_lock_release(FileLock *lock) {
    if (lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    free(lock);
}
