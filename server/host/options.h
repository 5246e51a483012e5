/* The server's command line. Later sources win: defaults, --solo or --host, the file, the other
 * options, and then --set. */
#pragma once

#include "host/settings.h"

/* As given. Each pointer may be NULL. */
typedef struct {
    char *data, *listen, *http, *metrics, *config;
    char **assignments;
    gboolean solo; /* the game's child: it stops when standard input ends */
    gboolean host; /* say how friends can join */
    gboolean wait; /* for a shared database that cannot be reached yet */
    gboolean list_settings, check;
} ServerOptions;

/* Exits on --help and --version. */
bool options_parse(ServerOptions *options, char **argv, Error **error);
/* The settings that they give, with `data` and `listen` set. */
ServerSettings *options_read(const ServerOptions *options, Error **error);
/* The same, unless they came from a pipe, which would now give the defaults. */
ServerSettings *options_read_again(const ServerOptions *options, Error **error);

void options_clear(ServerOptions *options);
DEFINE_AUTO_CLEAR(ServerOptions, options_clear)
