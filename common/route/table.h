/* A map from 64-bit hashes to numbers. A search makes millions of look-ups, and GHashTable would
 * need an allocation for each key where pointers have 32 bits. Private to this folder. */
#pragma once

#include "base/memory.h"

#include <glib.h>
#include <stdint.h>

#define TABLE_NONE UINT32_MAX

typedef struct {
    uint64_t *hashes;
    uint32_t *values;
    size_t capacity, count;
} Table;

Table table_new(void);
void table_clear(Table *table);
DEFINE_AUTO_CLEAR(Table, table_clear)

/* TABLE_NONE if it is not there. */
uint32_t table_get(const Table *table, uint64_t hash);
/* Where the value is kept until the next call. A new one is TABLE_NONE, for the caller to set. */
uint32_t *table_slot(Table *table, uint64_t hash);
