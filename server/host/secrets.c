#include "host/secrets.h"

#include "admin/admin.h"

#include <sodium.h>
#include <string.h>

_Static_assert(sizeof(DailySecret) == KEY_SIZE && (int)STORE_SECRET_SIZE == KEY_SIZE,
               "both files are of one size");

static bool load(uint8_t secret[KEY_SIZE], const char *folder, const char *name, Error **error) {
    keys_random(secret, KEY_SIZE);
    return !data_folder_has(folder, name) || data_folder_read_secret(folder, name, secret, error);
}

static bool save(const uint8_t secret[KEY_SIZE], const char *folder, const char *name,
                 bool first_start, Error **error) {
    if (data_folder_has(folder, name)) {
        return true;
    }
    if (!first_start) {
        AUTO_FREE char *path = g_build_filename(folder, name, NULL);
        g_warning("%s is missing, so a new one is made; a backup holds the old one", path);
    }
    return data_folder_write_secret(folder, name, secret, error);
}

bool secrets_load(ServerSecrets *secrets, const char *folder, Error **error) {
    secrets->first_start = !data_folder_has(folder, STORE_FILE_NAME);
    return load(secrets->key, folder, DATA_KEY_FILE, error) &&
           load(secrets->daily.bytes, folder, DATA_SECRET_FILE, error);
}

bool secrets_save(const ServerSecrets *secrets, const char *folder, Error **error) {
    return save(secrets->key, folder, DATA_KEY_FILE, secrets->first_start, error) &&
           save(secrets->daily.bytes, folder, DATA_SECRET_FILE, secrets->first_start, error);
}

void secrets_derive(const ServerSecrets *secrets, const char *purpose, void *key, size_t size) {
    crypto_generichash(key, size, (const uint8_t *)purpose, strlen(purpose), secrets->key,
                       KEY_SIZE);
}
