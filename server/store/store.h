/* The database of players, runs and boards, for a loop that must never wait.
 *
 * The loop posts jobs and goes on. One thread does all writing, in batches, and a few others read.
 * When store_fd() is readable, store_dispatch() calls back for each finished job. A write is called
 * back only after its commit, and writes happen in the order of posting.
 *
 * A job's struct belongs to the caller, who leaves it alone until the callback. A post returns
 * false when its queue is full, and there is then no callback. Threads that may wait use reader.h
 * and moderation.h directly.
 *
 * The headers in this folder are the store's interface, and the folders below it are private. */
#pragma once

#include "likeness/copy_index.h"
#include "proto/message.h"
#include "store/reader.h"

#define STORE_FILE_NAME "ghostclimb.db"
#define STORE_CACHE_NAME "start-cache" /* a folder: see sync/start_cache.h */

typedef struct {
    /* Of a PostgreSQL database that servers share. With NULL or "", SQLite's is in the folder. */
    const char *url;
    uint32_t
        dead_after_ms;  /* of silence, after which another server's drafts are taken; 0 for 15 s */
    size_t queue_jobs;  /* of each queue; 0 for 8,192 */
    size_t queue_bytes; /* of runs that wait to be written; 0 for 64 MiB */
    unsigned idle_seconds;  /* a board unused for this long leaves memory; 0 for 600 */
    uint32_t max_pages;     /* of 4 KiB, at which the database counts as full; 0 for none */
    uint32_t max_log_pages; /* if a stuck reader lets the log pass this, writes wait; 0 for 1 GiB */
    uint64_t margin_bytes;  /* of the disk, to be left free: see write/disk_reserve.h */
    uint32_t cached_rows;   /* from which a board is saved for the next start; 0 for 65,536 */
    char **served_levels;   /* their boards' names, then NULL; or NULL to leave them as they were */
    /* Borrowed, or NULL. It is given the stored fingerprints, and follows what moderators do. */
    CopyIndex *copies;
} StoreOptions;

/* Makes the folder and the database if need be, and holds the folder's lock until closed. A folder
 * in use, or a foreign, damaged or newer database, is an error and is left as it was. Drafts that a
 * crash left behind go on their boards. `options` may be NULL. */
Store *store_open(const char *folder, const StoreOptions *options, Error **error);
/* Drains first. Free all readers before this. */
void store_close(Store *store);
DEFINE_AUTO(Store, store_close)

bool store_is_shared(const Store *store);
/* Of this start, among the servers that share the database; or 0. */
int64_t store_server_id(const Store *store);

/* Replaces StoreOptions.served_levels, and waits for the commit. Any thread. */
bool store_serve_levels(Store *store, char **boards, Error **error);

typedef void StoreDone(void *data);

int store_fd(const Store *store);
void store_dispatch(Store *store);
/* Waits and dispatches until no job is left, those that the callbacks post included. */
void store_drain(Store *store);

typedef enum {
    STORE_NAME_OK,
    STORE_NAME_TAKEN,   /* by another player, or from this one by a moderator */
    STORE_NAME_INVALID, /* names_check() says why */
    STORE_NAME_RETRY,   /* nothing can be written just now */
} StoreNameStatus;

/* Logs a player in, or renames them. If the wish fails, they keep the name that they have, and a
 * new player gets one made from their key. */
typedef struct {
    PlayerKey key;                 /* the device's */
    DeviceKind kind;               /* DEVICE_KIND_UNKNOWN for no change */
    char wish[NAME_SIZE];          /* "" for no change */
    char invite[DEVICE_CODE_SIZE]; /* that a newcomer shows, or "" */
    bool may_join;                 /* if false, an unknown key is reported and not stored */
    int64_t now;

    /* Answers. `player` always has a name to show, even if it could not be stored. */
    bool is_unread; /* the database failed, so the other answers mean nothing */
    bool was_known;
    bool is_invited; /* they were not known, and their code holds */
    bool has_merged; /* another player has become part of this one, so a new name is news */
    StoreNameStatus name_status;
    StorePlayer player;
} StoreLogin;

bool store_login(Store *store, StoreLogin *login, StoreDone *done, void *data);

typedef enum {
    STORE_DEVICES_OK,
    STORE_DEVICES_RETRY,
    STORE_DEVICES_WRONG_CODE, /* or it is used, replaced or too old */
    STORE_DEVICES_OWN_CODE,
    STORE_DEVICES_BANNED, /* the asker is, or the code's player */
    STORE_DEVICES_TOO_MANY,
    STORE_DEVICES_NO_SUCH, /* the device to remove, or the one that asks, is not the player's */
    STORE_DEVICES_LAST,    /* removing it would leave no way to be this player */
} StoreDevicesStatus;

/* Does what one of a player's devices asks about them all.
 *
 * Entering a code merges the asker's player into the code's, with all their devices and runs. A
 * recovery code always works: past PROTO_MAX_DEVICES, those that have been away longest go. */
typedef struct {
    StoreLogin asker;    /* its `player` is who they were before */
    DeviceAction action; /* with the code to enter, or the one to keep, in its proper spelling */
    bool only_joins;     /* an asker who is not stored yet stays so, unless their code works */

    /* Answers. The last three hold if it is STORE_DEVICES_OK. */
    StoreDevicesStatus status;
    StorePlayer player;
    StoreDevices devices;
    size_t moved_bytes; /* about what a merge had to write again */
} StoreDevicesRequest;

bool store_manage_devices(Store *store, StoreDevicesRequest *request, StoreDone *done, void *data);

/* Adds a device's progress to its player's. It writes only if that changes anything. */
typedef struct {
    PlayerKey key;
    PlayerProgress merged; /* the device's, and then the answer */
    bool failed;           /* it could not be stored */
} StoreProgress;

bool store_merge_progress(Store *store, StoreProgress *progress, StoreDone *done, void *data);

typedef enum {
    STORE_STORED,
    STORE_DUPLICATE, /* it is there already */
    STORE_NOT_BEST,
    STORE_RETRY, /* the disk is full, or the database is locked */
    STORE_BANNED,
    STORE_ERASED,    /* its player was, while it was on its way */
    STORE_REMOVED,   /* a moderator removed this very run */
    STORE_CLOSED,    /* other servers have frozen its daily, or begun that on another tower */
    STORE_NEW_BOARD, /* it would start a board, and `may_start_board` is false */
} StoreStatus;

enum {
    STORE_OPEN,
    STORE_DAILY,
    STORE_EVENT, /* all an answer: the newest of the operator's events that took the run */
    STORE_BOARDS
};

typedef struct {
    char board[COURSE_NAME_SIZE]; /* see StoreBoard; "" if the run is not for this kind of board */

    /* Answers. The rank is that of the player's best, whether or not this run is it. */
    StoreStatus status;
    bool started_board;
    uint32_t rank, total;
} StoreBoardResult;

/* A verified run, which is kept if it is its player's best on one of its boards. */
typedef struct {
    Run *run;          /* borrowed, like `fingerprint` */
    Blob *fingerprint; /* from run_fingerprint_save(), or NULL */
    int64_t now;
    uint64_t draft; /* the number of this player's draft that it ends, even with no boards; or 0 */
    uint32_t lag_ms;
    bool live;
    bool for_events;        /* it also goes on the boards of the events that were open at `now` */
    bool may_start_board;   /* a daily's or an event's board may always start */
    bool player_was_stored; /* if so, a missing player was erased, and is not added again */
    PlayerKey key;          /* the player's */
    /* These two serve should the player not be stored yet. */
    const PlayerKey *device; /* borrowed; NULL if it is `key` */
    char name[NAME_SIZE];
    StoreBoardResult results[STORE_BOARDS];

    /* Answers. */
    StoreStatus status; /* the first, in the enum's order, of the results' */
    RunId id;
    size_t stored_bytes; /* about what it added to the database */
} StoreSubmission;

/* The most that its `stored_bytes` can be. */
size_t store_most_bytes(const StoreSubmission *submission);

bool store_submit(Store *store, StoreSubmission *submission, StoreDone *done, void *data);

/* Saves a live run in progress, in place of the player's draft with the same non-zero number. A
 * draft is on no board: store_submit() ends it, and after a crash the next start, or another
 * server, submits it to its daily board, if any, and to events. The only answer is `status`:
 * stored, retry or erased. Drafts, and the runs that end them, are taken on a full disk too, for as
 * long as the reserve lasts. */
bool store_save_draft(Store *store, StoreSubmission *draft, StoreDone *done, void *data);

/* Calls `read` on one of the store's threads, then `done` on the loop. It sees every write that has
 * been called back. */
typedef void StoreRead(StoreReader *reader, void *data);
bool store_read(Store *store, StoreRead *read, StoreDone *done, void *data);

/* These values pass between servers. */
typedef enum {
    STORE_NEWS_PLAYER, /* their ban, name or role has changed */
    STORE_NEWS_ERASED,
    STORE_NEWS_MERGED,   /* the player whose key is `other` has become part of this one */
    STORE_NEWS_EVENTS,   /* events or their standings may have changed */
    STORE_NEWS_MISSED,   /* this server has missed some news, so anything may have */
    STORE_NEWS_DEVICES,  /* the device `other` has changed their devices or codes */
    STORE_NEWS_PROGRESS, /* of a player with several devices, of whom only the key is set */
    STORE_NEWS_SPENDING, /* see spending.h */
    STORE_NEWS_MAPS,     /* see maps.h */
    STORE_NEWS_COUNT
} StoreNewsKind;

typedef struct {
    uint64_t meter;
    int64_t ms;
} StoreSpending;

typedef struct {
    StoreNewsKind kind;
    StorePlayer player;
    PlayerKey other;
    StoreSpending spent;
    int64_t spender; /* a store_server_id() */
} StoreNews;

/* Has store_dispatch() call `watcher` with the news of every server, this one included. */
typedef void StoreWatcher(const StoreNews *news, void *data);
void store_watch(Store *store, StoreWatcher *watcher, void *data);
void store_unwatch(Store *store, void *data);

typedef struct {
    bool writable;      /* false without room, or from a failed write until one succeeds */
    bool takes_dailies; /* there is room to keep a daily run that starts now */
    uint64_t queued_writes, queued_reads;
    uint64_t commits, failed_commits, runs_stored; /* since opening */
    uint64_t boards_in_memory, rank_bytes;
    uint64_t revision; /* grows with each commit here, and with each change from another server */
    uint64_t acts;     /* grows whenever something that was shown may have been taken back */
    bool is_shared, is_reachable;
    uint64_t servers; /* that share the database, this one included */
    uint64_t lag_ms;  /* since it last had all of the other servers' changes */
} StoreHealth;

/* Any thread. Never waits for the disk. */
StoreHealth store_health(Store *store);
