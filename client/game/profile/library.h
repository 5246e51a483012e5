/* The player's replays: a folder of .ghost files, listed in memory, newest first.
 *
 * Calls belong to the worker's owner and never wait: the folder is read and written behind them.
 * Only the latest runs are kept, but a best is never pruned, nor a file that the game did not name,
 * so renaming a file keeps it. */
#pragma once

#include "game/profile/worker.h"
#include "replay/run.h"

#include <glib.h>

enum {
    LIBRARY_KEEP_LATEST = 200
};

typedef struct {
    char *path;
    int64_t time_s; /* Unix time */
    Run *run;       /* NULL if the file is unreadable */
    char *problem;  /* why it is, or why the run does not verify; else NULL */
    bool recorded;  /* by this game, as its name says; others' files are never bests */
} Replay;

typedef struct Library Library;

/* Starts to read the folder. */
Library *library_new(Worker *worker, const char *folder);
/* Drain the worker first. */
void library_free(Library *library);

bool library_is_loaded(const Library *library);
size_t library_count(const Library *library);
/* Valid until the library changes or its worker is polled. */
const Replay *library_at(const Library *library, size_t index);
bool library_has(const Library *library, const Run *run);

/* True if `run` could stand on a board, and above `other`, which may be NULL. */
bool run_beats(const Run *run, const Run *other);
/* The best ranked run that was really played on the course, or NULL. Borrowed. */
Run *library_best(const Library *library, const Course *course);
/* That of each course, as a new array of runs. */
GPtrArray *library_bests(const Library *library);

/* Hears on the owner's thread that the file is durable, or the reason why it is not. */
typedef void (*LibrarySaved)(void *context, const Error *error);

/* Lists the run at once, and saves it. A run that is there already keeps its file. */
void library_add(Library *library, Run *run, int64_t time_s, LibrarySaved saved, void *context);

/* Deletes the old runs that there is no reason to keep. */
void library_prune(Library *library);
