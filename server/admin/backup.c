/* `backup`: a copy of the data folder, with the key that players have pinned. */
#include "admin/commands.h"
#include "os/file.h"
#include "store/transfer.h"

enum {
    MAX_FILE_BYTES = 256 << 20,
    MAX_DEPTH = 8
};

static bool make_folder(const char *path, Error **error) {
    if (!folder_make(path, error)) {
        error_prefix(error, "the user %s ", g_get_user_name());
        return false;
    }
    g_autoptr(GDir) folder = file_open_folder(path, error);
    return folder && (!g_dir_read_name(folder) ||
                      error_set(error, ERROR_USAGE, "%s is not empty; name a new folder", path));
}

/* Copies a file, or a folder with all in it, if it is there. */
static bool copy(const char *from, const char *to, const char *name, int depth, Error **error) {
    AUTO_FREE char *source = g_build_filename(from, name, NULL);
    AUTO_FREE char *target = g_build_filename(to, name, NULL);
    if (g_file_test(source, G_FILE_TEST_IS_REGULAR)) {
        AUTO(Blob) bytes = file_read(source, MAX_FILE_BYTES, error);
        return bytes && file_write(target, bytes->data, bytes->size, FILE_MODE_PRIVATE, error);
    }
    if (!g_file_test(source, G_FILE_TEST_IS_DIR)) {
        return true;
    }
    if (depth == MAX_DEPTH) {
        return error_set(error, ERROR_IO, "%s is over %d folders deep", source, MAX_DEPTH);
    }
    g_autoptr(GDir) folder = file_open_folder(source, error);
    bool copied = folder && make_folder(target, error);
    for (const char *entry; copied && (entry = g_dir_read_name(folder));) {
        copied = copy(source, target, entry, depth + 1, error);
    }
    return copied;
}

/* A backup among the levels would be copied into itself, and into each later one. */
static bool check_place(const char *folder, const char *target, Error **error) {
    AUTO_FREE char *data = g_canonicalize_filename(folder, NULL);
    AUTO_FREE char *levels = g_build_filename(data, DATA_LEVELS_FOLDER, "/", NULL);
    AUTO_FREE char *absolute = g_canonicalize_filename(target, NULL);
    AUTO_FREE char *place = g_strconcat(absolute, "/", NULL);
    return !g_str_has_prefix(place, levels) ||
           error_set(error, ERROR_USAGE, "%s is in the levels folder; name another", target);
}

static bool copy_identity(const AdminRequest *request, const char *target, Error **error) {
    if (!*request->url) {
        return copy(request->folder, target, DATA_KEY_FILE, 0, error) &&
               copy(request->folder, target, DATA_SECRET_FILE, 0, error);
    }
    StoreIdentity identity;
    bool is_new;
    return store_read_identity(request->url, &identity, &is_new, error) &&
           (is_new ||
            (data_folder_write_secret(target, DATA_KEY_FILE, identity.key, error) &&
             data_folder_write_secret(target, DATA_SECRET_FILE, identity.daily_secret, error)));
}

bool admin_backup(const AdminRequest *request, Error **error) {
    const char *target = request->operands[0];
    /* The database comes last, so a backup that has one is whole. */
    if (!check_place(request->folder, target, error) || !make_folder(target, error) ||
        !copy_identity(request, target, error) ||
        !copy(request->folder, target, DATA_LEVELS_FOLDER, 0, error) ||
        !store_backup(request->folder, request->url, target, error)) {
        error_prefix(error, "no backup was made: ");
        return false;
    }
    cli_print("backed up to %s; it holds the server's key, so keep it private", target);
    cli_print(
        "the settings file is not in it, nor a levels folder that is outside the data folder");
    return true;
}
