#include "core/daily.h"

#include "replay/course_ref.h"

#include <sodium.h>

static Daily daily_of(const DailySecret *secret, int32_t day) {
    uint8_t number[4];
    ByteWriter writer = bytes_writer(number, sizeof number);
    bytes_write_uint(&writer, (uint32_t)day, sizeof number);

    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, number, sizeof number, secret->bytes,
                       sizeof secret->bytes);
    ByteReader reader = bytes_reader(hash, sizeof hash);
    return (Daily){.day = day, .rules_id = RULES_CURRENT_ID, .seed = bytes_read_uint(&reader, 8)};
}

Daily daily_today(const DailySecret *secret, Clock now) {
    Daily daily = daily_of(secret, clock_day(now));
    daily.left_ms = (uint32_t)(DAY_MS - now.unix_ms % DAY_MS);
    return daily;
}

bool daily_find(const DailySecret *secret, int32_t day, Clock now, Daily *daily) {
    if (day == COURSE_REF_TODAY || day == clock_day(now)) {
        *daily = daily_today(secret, now);
        return true;
    }
    if (day < 0 || day > clock_day(now)) {
        return false;
    }
    *daily = daily_of(secret, day);
    return true;
}
