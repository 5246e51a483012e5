#include "store/records.h"

#include <sodium.h>

enum {
    JULIAN_DAY_OF_1970 = 719163
};

void store_run_id(const uint8_t key[STORE_KEY_SIZE], const Run *run,
                  uint8_t id[STORE_RUN_ID_SIZE]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, STORE_RUN_ID_SIZE);
    crypto_generichash_update(&state, key, STORE_KEY_SIZE);
    crypto_generichash_update(&state, g_bytes_get_data(run->bytes, NULL),
                              g_bytes_get_size(run->bytes));
    crypto_generichash_final(&state, id, STORE_RUN_ID_SIZE);
}

const char *store_daily_board(char name[COURSE_NAME_SIZE], int32_t day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)MAX(day + JULIAN_DAY_OF_1970, 1));
    g_snprintf(name, COURSE_NAME_SIZE, "daily:%04d-%02d-%02d", g_date_get_year(&date),
               g_date_get_month(&date), g_date_get_day(&date));
    return name;
}
