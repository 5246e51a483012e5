#include "host/secrets.h"

#include "admin/admin.h"
#include "os/file.h"

#include <sodium.h>
#include <string.h>

_Static_assert(sizeof(DailySecret) == KEY_SIZE, "both files are of one size");

static bool exists(const char *folder, const char *name) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool load(uint8_t secret[KEY_SIZE], const char *folder, const char *name, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    if (!exists(folder, name)) {
        keys_random(secret, KEY_SIZE);
        return true;
    }
    AUTO(Blob) bytes = file_read(path, 4096, error);
    if (!bytes || bytes->size != KEY_SIZE) {
        return bytes && error_set(error, ERROR_IO, "%s is damaged; restore it from a backup", path);
    }
    memcpy(secret, bytes->data, KEY_SIZE);
    return true;
}

static bool save(const uint8_t secret[KEY_SIZE], const char *folder, const char *name,
                 bool first_start, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    if (exists(folder, name)) {
        return true;
    }
    if (!first_start) {
        g_warning("%s is missing, so a new one is made; a backup holds the old one", path);
    }
    return file_write(path, secret, KEY_SIZE, FILE_MODE_PRIVATE, error);
}

bool secrets_load(ServerSecrets *secrets, const char *folder, Error **error) {
    secrets->first_start = !exists(folder, STORE_FILE_NAME);
    return load(secrets->key, folder, ADMIN_KEY_FILE, error) &&
           load(secrets->daily.bytes, folder, ADMIN_SECRET_FILE, error);
}

bool secrets_save(const ServerSecrets *secrets, const char *folder, Error **error) {
    return save(secrets->key, folder, ADMIN_KEY_FILE, secrets->first_start, error) &&
           save(secrets->daily.bytes, folder, ADMIN_SECRET_FILE, secrets->first_start, error);
}

void secrets_derive(const ServerSecrets *secrets, const char *purpose, void *key, size_t size) {
    crypto_generichash(key, size, (const uint8_t *)purpose, strlen(purpose), secrets->key,
                       KEY_SIZE);
}
