/* What the commands share. Private to this folder. */
#pragma once

#include "admin/acts.h"
#include "admin/admin.h"
#include "os/cli.h"
#include "store/admin_reader.h"

#include <jansson.h>

/* As they were typed, or NULL. Each command takes only some. */
typedef struct {
    gboolean json;
    char *from, *until, *title, *hold, *reason;
    char **courses;
    gboolean live_only, secret, no_dailies;
} AdminOptions;

typedef struct {
    const char *folder;
    const char *url; /* of the folder's shared database, or "" */
    StoreReader *reader;
    char **operands; /* after the command's name */
    const AdminOptions *options;
} AdminRequest;

/* The commands that only read. Each prints its results on standard output, as printable text. */
bool admin_status(const AdminRequest *request, Error **error);
bool admin_log(const AdminRequest *request, Error **error);
bool admin_inspect(const AdminRequest *request, Error **error);
bool admin_player(const AdminRequest *request, Error **error);
bool admin_fetch(const AdminRequest *request, Error **error);
bool admin_players(const AdminRequest *request, Error **error);
bool admin_bans(const AdminRequest *request, Error **error);
bool admin_runs(const AdminRequest *request, Error **error);
bool admin_reports(const AdminRequest *request, Error **error);
bool admin_reverify(const AdminRequest *request, Error **error);
bool admin_export(const AdminRequest *request, Error **error);
bool admin_backup(const AdminRequest *request, Error **error);

bool admin_event_list(const AdminRequest *request, Error **error);
bool admin_season_list(const AdminRequest *request, Error **error);
bool admin_event_held(const AdminRequest *request, Error **error);
bool admin_invite_list(const AdminRequest *request, Error **error);
/* These read first, and then call admin_change(). */
bool admin_event_create(const AdminRequest *request, Error **error);
bool admin_season_create(const AdminRequest *request, Error **error);
bool admin_event_close(const AdminRequest *request, Error **error);
bool admin_event_delete(const AdminRequest *request, Error **error);
bool admin_invite(const AdminRequest *request, Error **error);
bool admin_ban(const AdminRequest *request, Error **error);
bool admin_moderator_add(const AdminRequest *request, Error **error);
bool admin_moderator_remove(const AdminRequest *request, Error **error);
bool admin_release(const AdminRequest *request, Error **error);
/* These are given no reader, so they work while the database is away. */
bool admin_reload(const AdminRequest *request, Error **error);
bool admin_drain(const AdminRequest *request, Error **error);
bool admin_move_to(const AdminRequest *request, Error **error);

/* Has admin_apply() called in the running server, or else here, and prints its sentence. */
bool admin_change(const char *folder, char **words, Error **error);

/* Runs a command that changes something, in whichever process has the store. `words` are the
 * command and its operands, ending with NULL. Returns a sentence on what was done, for free(). */
char *admin_apply(const AdminServer *server, char **words, Error **error);

/* Its part for the words "event" and a change in JSON. */
char *admin_change_event(Store *store, bool in_server, const char *json, Error **error);
/* And for "invite", then "make" and its end in seconds, or "withdraw" and a code. */
char *admin_change_invite(Store *store, const char *verb, const char *operand, Error **error);

#define ADMIN_UNKNOWN_COMMAND "the running server does not know this command"
#define ADMIN_SOCKET_NAME "admin.sock"

/* Has the running server call admin_apply(). Closes the connection. */
char *admin_ask(int connection, char **words, Error **error);

/* A line of a report: the label in a column of its own, then the value. */
void admin_print_field(const char *label, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text that lasts to the end of the statement, as in `puts(admin_time(now).text)`. */
typedef struct {
    char text[RUN_ID_TEXT_SIZE];
} ShortText;

int64_t admin_now(void);
/* Takes ISO 8601 with a zone, or "now". `option` is for the error. */
bool admin_parse_time(const char *option, const char *text, int64_t *seconds, Error **error);

/* Prints an object on one line, and frees it. */
void admin_print_json(json_t *object);

/* In UTC, as ISO 8601. */
ShortText admin_time(int64_t seconds);
ShortText admin_run_id(const RunId *id);
