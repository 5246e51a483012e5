/* Keeps the player's runs, from the first key to the server's verdict and after. A run is:
 *
 *   recording   its keys are appended to a journal, so a crash costs under a second of it
 *   pending     it has ended, and waits to be saved as a replay, or for a verdict, or both
 *   kept        it is a replay, with a record that it is the player's own; its journal is gone
 *
 * A journal that is found at the start makes its run pending again, however far it had got, as each
 * step is harmless to repeat. A replay with no record is somebody else's, or may be: it is listed,
 * and never deleted or uploaded. Renaming a replay keeps it for good. */
#pragma once

#include "game/notices/notices.h"
#include "game/platform.h"
#include "game/profile/journal.h"
#include "game/profile/replay_list.h"

enum {
    RUN_STORE_FLUSH_TICKS = 30,
    RUN_STORE_KEEP_LATEST = 200 /* of the player's own, besides the best on each course */
};

typedef struct RunStore RunStore;

/* Borrows both. */
RunStore *run_store_new(const GamePlatform *platform, Notices *notices);
void run_store_handle(RunStore *store, const PlatformEvent *event);
/* Now and then, it tries again to write what could not be written. */
void run_store_update(RunStore *store, int64_t now_us);
/* Tries that at once. */
void run_store_retry(RunStore *store);
/* Makes a last try. */
void run_store_free(RunStore *store);

const ReplayList *run_store_replays(const RunStore *store);
/* The name that the player's runs bear. */
void run_store_set_player(RunStore *store, const char *name);

/* Starts to record a run. `inputs` are the keys before a take-over, if there are any. */
void run_store_begin(RunStore *store, const Course *course, RunOrigin origin, Inputs inputs);
/* One tick. */
void run_store_record(RunStore *store, SimKeys keys);
/* Writes what is recorded without waiting for more. */
void run_store_flush(RunStore *store);
/* Ends the recording, if there is one. The run is listed at once as the player's own, and is unsent
 * if it is for ranking. */
void run_store_finish(RunStore *store, Run *run);
/* Makes the player's own best on each course unsent. */
void run_store_send_bests(RunStore *store);
/* For a run that a server says is the player's, once the replays are loaded. It is saved unless it
 * is listed already, and is recorded as vouched for: it counts as a best whatever name it bears,
 * but is never uploaded or deleted. */
void run_store_keep_if_best(RunStore *store, Run *run);

/* Each unsent run has a destination, which is a word for one server. Runs get the present one. */
void run_store_set_destination(RunStore *store, const char *destination);
/* Says that a server is now known by another word. */
void run_store_redirect(RunStore *store, const char *from, const char *to);

/* These three are about the present destination. The oldest run comes first, and is borrowed. */
size_t run_store_unsent_count(const RunStore *store);
Run *run_store_unsent_at(const RunStore *store, size_t index);
void run_store_mark_judged(RunStore *store, const Run *run);

/* True while a run is in memory alone, as it could not be written. */
bool run_store_is_failing(const RunStore *store);
/* False while writes are under way, or the present destination would never get a run if the game
 * ended now. */
bool run_store_is_settled(const RunStore *store);
