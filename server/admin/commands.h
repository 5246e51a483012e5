/* What the commands share. Private to this folder. */
#pragma once

#include "admin/admin.h"
#include "os/cli.h"
#include "store/admin_reader.h"

typedef struct {
    const char *folder;
    StoreReader *reader;
    char **operands; /* after the command's name */
    bool json;
} AdminRequest;

/* The commands that only read. Each prints its results on standard output, as printable text. */
bool admin_status(const AdminRequest *request, Error **error);
bool admin_log(const AdminRequest *request, Error **error);
bool admin_inspect(const AdminRequest *request, Error **error);
bool admin_player(const AdminRequest *request, Error **error);
bool admin_reverify(const AdminRequest *request, Error **error);
bool admin_export(const AdminRequest *request, Error **error);
bool admin_backup(const AdminRequest *request, Error **error);

/* Runs a command that changes something, in whichever process has the store. `words` are the
 * command and its operands, ending with NULL. Returns a sentence on what was done, for free(). */
char *admin_moderate(Store *store, bool in_server, char **words, Error **error);

#define ADMIN_SOCKET_NAME "admin.sock"
/* The same, by the running server. Closes the connection. */
char *admin_ask(int connection, char **words, Error **error);

/* The command for each StoreActKind. */
extern const char *const admin_act_names[ACT_COUNT];

/* A line of a report: the label in a column of its own, then the value. */
void admin_print_field(const char *label, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text that lasts to the end of the statement, as in `puts(admin_time(now).text)`. */
typedef struct {
    char text[RUN_ID_TEXT_SIZE];
} ShortText;

/* In UTC, as ISO 8601. */
ShortText admin_time(int64_t seconds);
ShortText admin_run_id(const RunId *id);
