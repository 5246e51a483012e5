/* What makes the servers of a shared database one server to their players. The database keeps it,
 * and it never changes once anybody has played. These calls connect by themselves, and wait. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    STORE_SECRET_SIZE = 32
};

typedef struct {
    uint8_t key[STORE_SECRET_SIZE]; /* the secret half of the one that games pin */
    uint8_t daily_secret[STORE_SECRET_SIZE];
} StoreIdentity;

/* Changes nothing. A database that `is_new` has none yet, and `identity` is then left alone. */
bool store_read_identity(const char *url, StoreIdentity *identity, bool *is_new, Error **error);
/* Sets the database up, and offers it `identity`, which becomes the first that it was offered. */
bool store_claim_identity(const char *url, StoreIdentity *identity, Error **error);
