#include "admin/data_folder.h"

#include "base/terms.h"
#include "base/text.h"
#include "database/postgres.h"
#include "os/file.h"

#include <string.h>

enum {
    MAX_FILE_BYTES = 1 << 20
};

bool data_folder_has(const char *folder, const char *name) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool data_folder_read_secret(const char *folder, const char *name,
                             uint8_t secret[STORE_SECRET_SIZE], Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    AUTO(Blob) bytes = file_read(path, MAX_FILE_BYTES, error);
    if (!bytes || bytes->size != STORE_SECRET_SIZE) {
        return bytes && error_set(error, ERROR_IO, "%s is damaged; restore it from a backup", path);
    }
    memcpy(secret, bytes->data, STORE_SECRET_SIZE);
    return true;
}

bool data_folder_write_secret(const char *folder, const char *name,
                              const uint8_t secret[STORE_SECRET_SIZE], Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    return file_write(path, secret, STORE_SECRET_SIZE, FILE_MODE_PRIVATE, error);
}

char *url_file_read(const char *path, Error **error) {
    AUTO(Blob) bytes = file_read(path, MAX_FILE_BYTES, error);
    if (!bytes) {
        return NULL;
    }
    AUTO_FREE char *text = text_format("%.*s", (int)bytes->size, (const char *)bytes->data);
    char *url = g_strstrip(text + terms_bom_size(text));
    if (!db_check_url(url, error)) {
        error_prefix(error, "%s: ", g_str_equal(path, "-") ? "standard input" : path);
        return NULL;
    }
    return text_copy(url);
}

char *data_folder_read_url(const char *folder, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, DATA_URL_FILE, NULL);
    return data_folder_has(folder, DATA_URL_FILE) ? url_file_read(path, error) : text_copy("");
}

bool data_folder_write_url(const char *folder, const char *url, Error **error) {
    AUTO_FREE char *known = data_folder_read_url(folder, NULL);
    AUTO_FREE char *path = g_build_filename(folder, DATA_URL_FILE, NULL);
    AUTO_FREE char *line = text_format("%s\n", url);
    /* A restart must not need room on the disk. */
    return g_strcmp0(known, url) == 0 ||
           file_write(path, line, strlen(line), FILE_MODE_PRIVATE, error);
}
