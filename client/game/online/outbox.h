/* Runs that have no final verdict yet. Each is a file, PROFILE/outbox/DESTINATION_DIGEST.ghost,
 * which a worker writes and deletes. One thread makes all these calls. */
#pragma once

#include "game/online/notices.h"
#include "game/online/run.h"
#include "game/profile/worker.h"

typedef struct {
    char destination[ONLINE_DESTINATION_SIZE];
    Run *run;
    uint32_t request; /* that awaits its verdict, or 0 */
    char *path;
    bool saved, saving;
} Letter;

typedef struct Outbox Outbox;

/* Starts to load what earlier runs of the game left. Borrows the worker and the notices. */
Outbox *outbox_new(const char *profile, Worker *worker, Notices *notices);

/* Returns the letter, which may have been there before. */
Letter *outbox_add(Outbox *outbox, Run *run, const char *destination);
void outbox_remove(Outbox *outbox, Letter *letter);
void outbox_move_to_back(Outbox *outbox, Letter *letter);
void outbox_redirect(Outbox *outbox, const char *from, const char *to);

/* Of Letter, oldest first. */
const GList *outbox_letters(const Outbox *outbox);

/* Tries again to write those that could not be written. */
void outbox_save_again(Outbox *outbox);
bool outbox_is_saved(const Outbox *outbox);

/* Waits for the disk. */
void outbox_free(Outbox *outbox);
