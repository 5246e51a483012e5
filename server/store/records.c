#include "store/records.h"

#include "base/macros.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

_Static_assert(crypto_generichash_BYTES_MIN <= STORE_RUN_ID_SIZE, "a hash fits in an id");

enum {
    JULIAN_DAY_OF_1970 = 719163
};

void store_run_id(const uint8_t key[STORE_KEY_SIZE], const Run *run,
                  uint8_t id[STORE_RUN_ID_SIZE]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES_MIN);
    crypto_generichash_update(&state, key, STORE_KEY_SIZE);
    crypto_generichash_update(&state, run->bytes->data, run->bytes->size);
    crypto_generichash_final(&state, id, crypto_generichash_BYTES_MIN);
    memcpy(id + STORE_RUN_HASH_SIZE, key, STORE_RUN_ID_SIZE - STORE_RUN_HASH_SIZE);
}

const char *store_daily_board(char name[COURSE_NAME_SIZE], int32_t day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)MAX(day + JULIAN_DAY_OF_1970, 1));
    g_snprintf(name, COURSE_NAME_SIZE, "daily:%04d-%02d-%02d", g_date_get_year(&date),
               g_date_get_month(&date), g_date_get_day(&date));
    return name;
}
