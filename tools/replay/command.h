/* The subcommands of ghostclimb-replay, and what they share.
 *
 * A file named command_NAME.c that defines `const Subcommand command_NAME` is the subcommand NAME:
 * the build lists it by itself. */
#pragma once

#include "inspect/run_file.h"
#include "inspect/trace_reader.h"
#include "os/cli.h"

#include <jansson.h>

typedef struct {
    const char *brief; /* its line in the program's --help */
    /* argv[0] is its name, so argv suits cli_parse(). Returns the exit status. */
    int (*run)(char **argv);
} Subcommand;

/* Entries for cli_parse(). `place` points to a `char *` or a gboolean. */
#define TEXT_OPTION(name, letter, place, help, value)                                              \
    { name, letter, 0, G_OPTION_ARG_FILENAME, place, help, value }
#define FLAG_OPTION(name, letter, place, help)                                                     \
    { name, letter, 0, G_OPTION_ARG_NONE, place, help, NULL }

/* True if a COURSE operand is a run's file, which may be the only copy of a level. */
bool command_names_run(const char *text);
/* Opens a course that the user typed, and tells them what was left out of a map. A run's file
 * stands for its course. */
Course *command_open_course(const char *text, Error **error);

/* Each opens a run to look at. One that fails its checks opens with a warning that says where. */
Clip *command_load_clip(const char *path, Error **error);
/* It may be a saved trace too. */
TraceReader *command_open_trace(const char *path, Error **error);

/* Turns a mistake in an option's value into wrong usage of that option, and returns false. */
bool command_blame_option(const char *option, Error **error);

/* With `text` NULL, it leaves `condition` as it is. */
bool command_parse_condition(const char *option, const char *text, Condition **condition,
                             Error **error);

/* Reads the value of a numeric option. With `text` NULL, it leaves the default in `value`. */
bool command_parse_number(const char *option, const char *text, uint64_t min, uint64_t max,
                          uint64_t *value, Error **error);

/* A JSON string of any bytes, such as a file's name. */
json_t *command_json_string(const char *text);
/* Prints an object on a line of its own, and frees it. */
void command_print_json(json_t *object);
