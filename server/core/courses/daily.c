#include "core/courses/daily.h"

#include "os/unicode.h"
#include "store/event_reader.h"

#include <sodium.h>

struct Dailies {
    bool is_public;
    DailySecret secret;
    GHashTable *started; /* Daily by its day */
    int32_t last_rush_day;
};

void dailies_note_started(Dailies *dailies, const char *board, const char *course) {
    CourseSpec date;
    CourseSpec tower;
    if (course_spec_parse(&date, board, unicode_fold, NULL) &&
        course_spec_parse(&tower, course, unicode_fold, NULL)) {
        Daily daily = {
            .day = date.day, .rules_id = tower.rules_id, .seed = tower.seed, .mode = tower.mode};
        g_hash_table_insert(dailies->started, GINT_TO_POINTER(daily.day),
                            g_memdup2(&daily, sizeof daily));
    }
}

static void note_started(const char *board, const char *course, void *dailies) {
    dailies_note_started(dailies, board, course);
}

Dailies *dailies_load(const DailySecret *secret, StoreReader *reader, Error **error) {
    AUTO(Dailies) dailies = g_new(Dailies, 1);
    *dailies = (Dailies){!secret, .started = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         .last_rush_day = store_last_rush_daily(reader)};
    if (secret) {
        dailies->secret = *secret;
    }
    return store_each_daily(reader, note_started, dailies, error) ? TAKE(dailies) : NULL;
}

void dailies_free(Dailies *dailies) {
    g_hash_table_unref(dailies->started);
    g_free(dailies);
}

static uint64_t draw_seed(const Dailies *dailies, int32_t day) {
    if (dailies->is_public) {
        AUTO(Course) course = course_new_public_daily(day);
        return course->sim.seed;
    }
    const DailySecret *secret = &dailies->secret;
    uint8_t number[4];
    ByteWriter writer = bytes_writer(number, sizeof number);
    bytes_write_uint(&writer, (uint32_t)day, sizeof number);

    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, number, sizeof number, secret->bytes,
                       sizeof secret->bytes);
    ByteReader reader = bytes_reader(hash, sizeof hash);
    return bytes_read_uint(&reader, 8);
}

static Daily draw(const Dailies *dailies, int32_t day) {
    SimMode mode = day <= dailies->last_rush_day ? MODE_RUSH : COURSE_FEATURED_MODE;
    return (Daily){.day = day,
                   .rules_id = rules_of_mode(mode)->id,
                   .seed = draw_seed(dailies, day),
                   .mode = mode};
}

bool daily_find(const Dailies *dailies, int32_t day, Clock now, Daily *daily) {
    int32_t today = clock_day(now);
    day = day == DAY_TODAY ? today : day;
    if (day < 0 || day > today) {
        return false;
    }
    const Daily *started = g_hash_table_lookup(dailies->started, GINT_TO_POINTER(day));
    *daily = started ? *started : draw(dailies, day);
    daily->left_ms = day == today ? (uint32_t)(DAY_MS - now.unix_ms % DAY_MS) : 0;
    return true;
}

Daily daily_today(const Dailies *dailies, Clock now) {
    Daily daily = {0};
    daily_find(dailies, DAY_TODAY, now, &daily);
    return daily;
}
