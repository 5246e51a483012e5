/* The small files of a data folder, which the server and `admin` share. Each is readable by its
 * owner alone. These calls wait for the disk. */
#pragma once

#include "store/identity.h"

/* The key that games pin, and the secret that dailies come from, unless a shared database has them.
 */
#define DATA_KEY_FILE "server.key"
#define DATA_SECRET_FILE "daily.secret"
/* The shared database that the folder was last used with, or moved to. */
#define DATA_URL_FILE "store.url"
#define DATA_LEVELS_FOLDER "levels"

bool data_folder_has(const char *folder, const char *name);

bool data_folder_read_secret(const char *folder, const char *name,
                             uint8_t secret[STORE_SECRET_SIZE], Error **error);
bool data_folder_write_secret(const char *folder, const char *name,
                              const uint8_t secret[STORE_SECRET_SIZE], Error **error);

/* A database's URL from any file, or from standard input for "-". For free(). */
char *url_file_read(const char *path, Error **error);
/* For free(). It is "" for a folder that uses SQLite, and NULL on failure. */
char *data_folder_read_url(const char *folder, Error **error);
/* Call it while holding the folder's lock. */
bool data_folder_write_url(const char *folder, const char *url, Error **error);
