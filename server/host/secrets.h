/* The two files that identify a server: the key that clients pin, and the secret that
 * dailies come from. Each is 32 random bytes, readable by its owner alone. */
#pragma once

#include "core/courses/daily.h"
#include "net/keys.h"

typedef struct {
    uint8_t key[KEY_SIZE];
    DailySecret daily;
    bool first_start;
} ServerSecrets;

/* Writes nothing. What the folder lacks is made up, to be kept by secrets_save(). */
bool secrets_load(ServerSecrets *secrets, const char *folder, Error **error);
/* A key for one purpose, of up to 64 bytes, which is the same wherever the server's key is. */
void secrets_derive(const ServerSecrets *secrets, const char *purpose, void *key, size_t size);
/* Writes the files that are missing. Call it while holding the folder's lock. */
bool secrets_save(const ServerSecrets *secrets, const char *folder, Error **error);
