/* The commands that only read, and what they share. Private to this folder.
 *
 * Each prints its results on standard output. All text that they print is made printable. */
#pragma once

#include "os/cli.h"
#include "proto/ids.h"
#include "store/audit.h"

typedef struct {
    const char *folder;
    StoreReader *reader;
    char **operands; /* after the command's name */
    bool json;
} Request;

bool admin_status(const Request *request, Error **error);
bool admin_log(const Request *request, Error **error);
bool admin_inspect(const Request *request, Error **error);
bool admin_reverify(const Request *request, Error **error);
bool admin_export(const Request *request, Error **error);
bool admin_backup(const Request *request, Error **error);

/* The command for each StoreActKind. */
extern const char *const admin_act_names[ACT_COUNT];

/* A line of a report: the label in a column of its own, then the value. */
void admin_print_field(const char *label, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text that lasts to the end of the statement, as in `puts(admin_time(now).text)`. */
typedef struct {
    char text[RUN_ID_TEXT_SIZE];
} Words;

/* In UTC, as ISO 8601. */
Words admin_time(int64_t seconds);
Words admin_run_id(const uint8_t id[STORE_RUN_ID_SIZE]);
