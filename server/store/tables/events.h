/* The events table. Private to the store. */
#pragma once

#include "database/db.h"
#include "store/event_reader.h"

/* Reads a row that starts with these columns, and the event's courses. Leaves out its phase. */
#define SELECT_EVENTS                                                                              \
    "SELECT id, name, title, kind, opens_at, closes_at, live_only, secret, hold, with_dailies, "   \
    "frozen, final_at FROM events "
void events_read(const DbQuery *query, StoreEvent *event);

/* Also finds a daily or a week that has had no run, once it has opened. */
bool events_find(Db *db, const char *name, int64_t now, StoreEvent *event, Error **error);
/* Whether the name is, or could come to be, that of a daily or a week. */
bool events_is_recurring_name(const char *name);

void events_insert(Db *db, const StoreEvent *event);

/* For the first run on a daily's board, and for any run that may be the first on a week's tower. */
void events_begin_daily(Db *db, const char *board, const char *course);
void events_begin_week(Db *db, const Course *course, int64_t now);

/* For the upgrade from schema 1, whose week's tower was `rush` and had no board of its own. If this
 * week's has been played, it stays that, with the runs so far. */
void events_keep_rush_week(Db *db, int64_t now);
