/* The daily tower. Its seed is a keyed hash of the UTC day, so past seeds tell nothing of the next.
 *
 * A day whose board has been started keeps that board's tower, even if this server has other rules
 * or another secret than the one that started it. One thread. */
#pragma once

#include "core/monitor/clock.h"
#include "proto/message.h"
#include "store/reader.h"

typedef struct {
    uint8_t bytes[32];
} DailySecret;

typedef struct Dailies Dailies;

/* With no secret, the towers are those of course_new_public_daily(), as every solo game has. */
Dailies *dailies_load(const DailySecret *secret, StoreReader *reader, Error **error);
void dailies_free(Dailies *dailies);
DEFINE_AUTO(Dailies, dailies_free)

/* For a board that may have been started since the load. `course` is a Course.id. */
void dailies_note_started(Dailies *dailies, const char *board, const char *course);

Daily daily_today(const Dailies *dailies, Clock now);
/* `day` may be DAY_TODAY. False for one that has not opened. */
bool daily_find(const Dailies *dailies, int32_t day, Clock now, Daily *daily);
