/* All that the game asks of the world.
 *
 * The game has no threads, files, sockets or clocks of its own. It is given a GamePlatform, and
 * calls it from its one thread, passing the `context` that stands beside each function. So several
 * games can live in one process, each in a world of its own.
 *
 * No call waits. What takes time is answered by an event, which the game takes from next_event() in
 * a later frame. A call that returns a TaskId is answered by exactly one PLATFORM_DONE with that
 * id. A platform copies, or takes a reference to, whatever it keeps of an argument.
 *
 * The game deals in values. File formats, compression, map import, secret keys, DNS and the solo
 * server are a platform's business, and what a command line or a link names is opened before the
 * game starts. */
#pragma once

#include "proto/link.h"
#include "replay/course_spec.h"

/* Never 0, and never used twice. */
typedef uint32_t TaskId;

/* The network: one link at a time, which carries whole messages to one server, once each and in
 * order. The platform encrypts it, proves who the player is, and remembers each server's key. It
 * makes one attempt for each connect(): trying again is up to the game. */

enum {
    SERVER_ADDRESS_SIZE = PROTO_ADDRESS_SIZE,
    SERVER_KEY_TEXT_SIZE = 33
};

typedef struct {
    char address[SERVER_ADDRESS_SIZE]; /* in one spelling; "" for the game's own server */
    char key[SERVER_KEY_TEXT_SIZE];    /* that it must show; "" for the one it showed before */
    bool hosting;                      /* the game's own server is to be open to friends */
    bool trusted;                      /* the player accepts `key` in place of the one before */
    /* Unless it is "", just this one of the servers that share `key` will do: see ServerRoute. The
     * address is then that server's own, and no key is remembered for it. */
    char prefix[PROTO_PREFIX_SIZE];
} ServerChoice;

typedef struct {
    void *context;
    /* Reads an address as a player types it. NULL where there is only the page's own server, and
     * so no choosing, hosting or solo server. Where there is not even that, all these are NULL. */
    bool (*parse_server)(void *context, const char *text, ServerChoice *server, Error **error);
    /* Each of these two ends the link before, of which no more is heard. */
    void (*connect)(void *context, const ServerChoice *server);
    void (*disconnect)(void *context);
    Link link; /* to send on, from PLATFORM_LINK_OPEN */
    unsigned (*round_trip_ms)(void *context);
} PlatformNetwork;

/* Storage: what lasts from one start to the next. Calls take effect in the order they were made. A
 * write that is done without an error survives a power cut, and one that fails changes nothing.
 * Other games may have the same storage open. Names are of a-z, 0-9, '-', '_' and '.'. */

typedef enum {
    BLOBS_SEED_NAMES, /* UTF-8 text; never appended to or removed */
    BLOBS_PROGRESS,   /* likewise */
    BLOBS_OWN_RUNS,
    BLOBS_JOURNALS,
} BlobSet;

typedef struct Settings Settings;

typedef struct {
    void *context;
    /* Called first and once. Changes the settings at once to those that were saved. Then there are
     * events for all seed names, progress and own runs, for all replays from the newest, for all
     * journals, and PLATFORM_LOADED, in that order. */
    void (*load)(void *context, Settings *settings);
    /* A failure comes as PLATFORM_TROUBLE. */
    void (*save_settings)(void *context, const Settings *settings);

    TaskId (*put_blob)(void *context, BlobSet set, const char *name, Blob *blob);
    /* Starts a new blob, or adds to the one that this game started. Other games do not load it
     * until this game puts it, or ends. After a failure, the appends that follow are dropped. */
    void (*append_blob)(void *context, BlobSet set, const char *name, Blob *blob);
    void (*remove_blob)(void *context, BlobSet set, const char *name);

    /* Replays are runs that the player can get at: they may add, rename and delete them. */
    TaskId (*put_replay)(void *context, const char *name, Run *run);
    void (*remove_replay)(void *context, const char *name);
    const char *replay_folder; /* shown in front of a replay's name, with its separator; or "" */
    /* All of it, and the player's key, may vanish unasked, as a browser's does. */
    bool may_be_cleared;
} PlatformStorage;

/* Each comment names the fields that its event sets. */
typedef enum {
    PLATFORM_LINK_EXPECTS, /* text: the key that the server will have to show */
    PLATFORM_LINK_OPEN,    /* text: its key; address. When hosting, share_address and share_port */
    PLATFORM_LINK_MESSAGE, /* blob */
    PLATFORM_LINK_CLOSED,  /* error: why the link, or the attempt, ended */
    PLATFORM_LINK_WRONG_KEY, /* text: the key that it showed instead. The attempt has ended */
    PLATFORM_BLOB_FOUND,     /* set, blob, and its name as text */
    /* Its name as text, and time_s. Then a verified run, or an error, or both if it can be read but
     * does not verify. */
    PLATFORM_REPLAY_FOUND,
    PLATFORM_LOADED,
    PLATFORM_DONE,    /* task, and either error or what the call says */
    PLATFORM_TROUBLE, /* error: something that the player should know */
} PlatformEventKind;

typedef struct {
    PlatformEventKind kind;
    TaskId task;
    BlobSet set;
    char *text;
    Blob *blob;
    Run *run;
    Error *error;
    int64_t time_s; /* Unix time */
    char *address;  /* leads to this very server again, as a name of several may not; or NULL */
    char *share_address; /* for friends on the same network */
    unsigned share_port; /* the UDP port to forward, for friends elsewhere */
} PlatformEvent;

/* For platforms: frees all that an event points to. */
void platform_event_clear(PlatformEvent *event);

/* Long work, from bytes to new bytes. It may run on another thread, or in another instance of the
 * program that shares no memory with this one, so it uses nothing but its input. */
typedef Blob *(*BackgroundJob)(const Blob *input);

typedef struct {
    PlatformNetwork network;
    PlatformStorage storage;
    bool never_quits; /* a page is closed instead */
    bool no_fullscreen;
    DeviceKind device_kind; /* for the list of a player's devices */

    void *context;
    /* The oldest event not yet taken, or NULL. It is valid until the next call. */
    const PlatformEvent *(*next_event)(void *context);

    int64_t (*monotonic_us)(void *context);
    int64_t (*unix_time_s)(void *context);
    /* How far the player's clocks were ahead of UTC at that Unix time. */
    int32_t (*utc_offset_s)(void *context, int64_t time_s);
    /* With bytes that nobody can guess. */
    void (*fill_random)(void *context, void *buffer, size_t size);
    /* For seeds that are typed as words: it needs Unicode's tables. */
    WordFolder fold_word;

    /* Done with the job's output as `blob`. Jobs run one at a time, and never hold up quitting. */
    TaskId (*start_job)(void *context, BackgroundJob job, Blob *input);
    /* Done with the unverified `run` in a file that the player dropped on the game. */
    TaskId (*open_run)(void *context, const char *path);

    /* NULL where replays are files already. The first offers the player a .ghost file of that name.
     * The second asks them for one, which comes as if it were dropped on the game. */
    void (*save_run)(void *context, const char *name, Run *run);
    void (*choose_run)(void *context);

    /* Carry the player's secret key to or from a file. Both are done with the file's whole path as
     * `text`. An imported key is used from the next connect(). NULL where keys are not files. */
    TaskId (*export_identity)(void *context, const char *path);
    TaskId (*import_identity)(void *context, const char *path);

    /* The folder of the page that the game is in, such as "https://example.org/climb/"; or NULL. */
    const char *link_base;
    /* A square of modules, row by row and with its margin: 1 for dark. It, or its result, may be
     * NULL. */
    Blob *(*encode_qr_code)(const char *text);

    /* Each of these three may be NULL. The first tells, if it knows, what is printed
     * on the key at a Scancode's place: "Q" for SCANCODE_A on AZERTY. Text is UTF-8, for free(). */
    char *(*label_key)(void *context, uint16_t scancode);
    char *(*paste_text)(void *context);
    void (*copy_text)(void *context, const char *text);
} GamePlatform;
