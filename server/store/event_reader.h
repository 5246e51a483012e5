/* Queries about events, seasons and their standings. The rules of reader.h apply. */
#pragma once

#include "proto/event.h"
#include "store/reader.h"

typedef struct {
    char course[COURSE_NAME_SIZE]; /* Course.id; "" while secret, or of a daily not yet begun */
    char board[COURSE_NAME_SIZE];
    char by_word[COURSE_NAME_SIZE]; /* `course` as in "rush:thaw@1", if it was named so; or "" */
} StoreEventCourse;

typedef struct {
    char name[EVENT_NAME_SIZE]; /* of one that recurs, "daily-DATE" or "week-DATE" */
    char title[EVENT_TITLE_SIZE];
    EventKind kind;
    int64_t opens_at, closes_at; /* a run counts from the first second, and not in the last */
    bool live_only;
    bool secret;       /* its courses, until it opens */
    uint32_t hold;     /* this many top results wait for a moderator */
    bool with_dailies; /* of a season */
    StoreEventCourse courses[EVENT_MAX_COURSES];
    size_t course_count;

    /* The store's. */
    int64_t number;   /* 0 for a daily or week that has had no run */
    bool frozen;      /* its boards take nothing more, whatever the clock says */
    int64_t final_at; /* when a server announced its results, or 0 */
    EventPhase phase; /* at the time of the query */
} StoreEvent;

bool store_event_has_course(const StoreEvent *event, const char *course);

/* `name` may also be "daily" or "week", for the present one. */
bool store_find_event(StoreReader *reader, const char *name, int64_t now, StoreEvent *event,
                      Error **error);

typedef enum {
    EVENTS_LISTED, /* the operator's: those that are open, then upcoming, then the latest over */
    EVENTS_UNFINISHED, /* of any kind, without a `final_at` */
    EVENTS_FINAL,      /* of any kind, by `final_at`, the latest first */
} StoreEventFilter;

typedef struct {
    StoreEventFilter filter;
    int64_t now;
    uint32_t offset, limit;
    bool with_secrets;
} StoreEventQuery;

/* StoreEvents. */
GArray *store_events(StoreReader *reader, const StoreEventQuery *query, Error **error);
/* The StoreEvents that a season adds up, in the order of their ends. */
GArray *store_season_parts(StoreReader *reader, const StoreEvent *season, int64_t now,
                           Error **error);

/* Whether one of its kind opened before it. A daily or a week counts only if it was played. */
bool store_has_earlier_event(StoreReader *reader, const StoreEvent *event);

typedef struct {
    uint32_t place; /* 0 if the player has no points on this course, and then the rest is zeros */
    uint32_t points;
    bool held;
    RunId run;
    SimMode mode;
    int32_t height_px;
    uint32_t ticks;
} StoreEventResult;

typedef struct {
    uint32_t rank; /* from 1 */
    char name[NAME_SIZE];
    uint32_t points;
    bool held;                                   /* one of the results is */
    StoreEventResult results[EVENT_MAX_COURSES]; /* a season has none */
} StoreStanding;

typedef struct {
    uint32_t total;
    GArray *rows;      /* StoreStanding, by rank */
    StoreStanding own; /* its rank is 0 if there is none */
} StoreStandings;

/* A page of the overall standings. The query's `board` is not used. */
bool store_standings(StoreReader *reader, const StoreEvent *event, const StorePageQuery *query,
                     StoreStandings *standings, Error **error);
void store_standings_clear(StoreStandings *standings);
DEFINE_AUTO_CLEAR(StoreStandings, store_standings_clear)

/* The ranked StoreRows that wait for ACT_RELEASE, the best player's first: among the first `hold`
 * on a course, or of a player among the first `hold` overall. */
GArray *store_held_runs(StoreReader *reader, const StoreEvent *event, Error **error);

/* For g_strfreev(): the ids of the courses that nobody has played, and that only secret events to
 * come have. Such a map is kept from players. */
char **store_secret_courses(StoreReader *reader, int64_t now, Error **error);

/* The day up to which a daily is a `rush` tower, as release 0.1.0 drew it; or 0. */
int32_t store_last_rush_daily(StoreReader *reader);
