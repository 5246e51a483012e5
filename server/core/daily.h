/* The daily tower. Its seed is a keyed hash of the UTC day, so past seeds tell nothing of the next,
 * and a server needs to remember only its secret. */
#pragma once

#include "core/clock.h"
#include "proto/message.h"

typedef struct {
    uint8_t bytes[32];
} DailySecret;

Daily daily_today(const DailySecret *secret, Clock now);
/* `day` may be COURSE_REF_TODAY. False for one that has not opened. */
bool daily_find(const DailySecret *secret, int32_t day, Clock now, Daily *daily);
