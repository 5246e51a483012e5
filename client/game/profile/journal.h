/* Writes a run to disk while it is played, so that a crash costs under a second of it.
 *
 * A journal is one file of records, each with a length and a CRC, so a torn end loses only itself.
 * It is locked while its game runs, which keeps a second window from recovering it. The calls on a
 * Journal belong to the worker's owner, and never wait. */
#pragma once

#include "game/profile/worker.h"
#include "replay/run.h"

#include <glib.h>

enum {
    JOURNAL_FLUSH_TICKS = 30
};

typedef struct Journal Journal;

/* `server` says where the run is meant to go, and comes back as it is. */
Journal *journal_begin(Worker *worker, const char *folder, const Course *course, RunOrigin origin,
                       const char *server);
/* One tick. */
void journal_record(Journal *journal, SimKeys keys);
/* Many ticks, such as those before a take-over. */
void journal_record_all(Journal *journal, Inputs inputs);
/* Writes what is recorded without waiting for more. */
void journal_flush(Journal *journal);
/* Frees the journal, and deletes its file if the run is safe elsewhere. */
void journal_end(Journal *journal, bool safe);

typedef struct {
    Run *run;
    char *server;
    char *path; /* of the journal: delete it once the run is safe elsewhere */
} Recovery;

/* The run in a journal's bytes, up to the first damaged record. NULL if it has no ticks. */
Recovery *journal_parse(const void *data, size_t size, Error **error);
/* A Recovery for each journal that no running game holds. This waits for the disk. */
GPtrArray *journal_recover(const char *folder);

void recovery_free(Recovery *recovery);
DEFINE_AUTO(Recovery, recovery_free)
