/* The replays in a profile, newest first, with whose they are and which are bests. This is only the
 * list in memory: run_store.h keeps it in step with storage. */
#pragma once

#include "replay/run.h"

typedef struct {
    char *name;
    int64_t time_s; /* Unix time */
    Run *run;       /* NULL if it is unreadable */
    char *problem;  /* why it is, or why the run does not verify; else NULL */
    bool own;       /* the profile records that the run was played here */
    bool prunable;  /* and that the game saved it under just this name */
    bool vouched;   /* it records that a server has said that the run is the player's */
} Replay;

typedef struct {
    const char *key; /* Course.id */
    Run *value;
} CourseBest;

/* Zeroed, it is empty. */
typedef struct {
    Replay **items; /* an array */
    bool loaded;
    char player[RUN_PLAYER_SIZE];  /* the player's name, or "" */
    CourseBest *bests, *own_bests; /* maps, which borrow from the items */
} ReplayList;

size_t replay_list_count(const ReplayList *list);
/* A valid replay of that very run, or NULL. */
Replay *replay_list_find(const ReplayList *list, const Run *run);

/* These two are for showing and racing, so a run also counts as the player's if it is vouched for,
 * or bears their name, as those from before the records do. Only `own_bests` may decide what is
 * uploaded or deleted. The best is the best ranked run that they really played, or NULL. It is
 * borrowed. */
bool replay_list_has_own(const ReplayList *list, const Run *run);
Run *replay_list_best(const ReplayList *list, const Course *course);
bool replay_list_is_own_best(const ReplayList *list, const Replay *replay);

/* Takes over what the replay holds. Call replay_list_find_bests() after a change. */
Replay *replay_list_insert(ReplayList *list, size_t index, Replay replay);
void replay_list_remove(ReplayList *list, size_t index);
void replay_list_find_bests(ReplayList *list);
void replay_list_clear(ReplayList *list);

/* "20270102-080316-rush-42-3fa167ec.ghost", for free(). The hash keeps names apart. */
char *replay_make_name(const Run *run, int64_t local_time_s);
/* True if some game, maybe a friend's, gave it its name. A name that a person gave says more. */
bool replay_has_usual_name(const Replay *replay);

/* True if `run` could stand on a board, and above `other`, which may be NULL. */
bool run_beats(const Run *run, const Run *other);
/* True if a server could rank it: really played, and on a level, to the goal. */
bool run_is_for_ranking(const Run *run);
