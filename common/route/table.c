#include "route/table.h"

#include <string.h>

static Table table_sized(size_t capacity) {
    Table table = {memory_new(uint64_t, capacity), memory_new(uint32_t, capacity), capacity, 0};
    memset(table.values, 0xFF, capacity * sizeof *table.values);
    return table;
}

Table table_new(void) {
    return table_sized(1024);
}

void table_clear(Table *table) {
    RELEASE(table->hashes, free);
    RELEASE(table->values, free);
}

static size_t place_of(const Table *table, uint64_t hash) {
    size_t place = (size_t)hash & (table->capacity - 1);
    while (table->values[place] != TABLE_NONE && table->hashes[place] != hash) {
        place = (place + 1) & (table->capacity - 1);
    }
    return place;
}

uint32_t table_get(const Table *table, uint64_t hash) {
    return table->values[place_of(table, hash)];
}

static uint32_t *claim(Table *table, uint64_t hash) {
    size_t place = place_of(table, hash);
    table->count += table->values[place] == TABLE_NONE;
    table->hashes[place] = hash;
    return &table->values[place];
}

static void grow(Table *table) {
    AUTO_CLEAR(Table) old = *table;
    *table = table_sized(old.capacity * 2);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.values[i] != TABLE_NONE) {
            *claim(table, old.hashes[i]) = old.values[i];
        }
    }
}

uint32_t *table_slot(Table *table, uint64_t hash) {
    if (table->count * 2 >= table->capacity) {
        grow(table);
    }
    return claim(table, hash);
}
