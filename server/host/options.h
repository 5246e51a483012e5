/* The server's command line. Later sources win: defaults, --solo or --host, the file, the other
 * options, and then --set. */
#pragma once

#include "host/settings.h"

typedef struct {
    ServerSettings *settings; /* with `data` and `listen` set */
    bool solo;                /* the game's child: it stops when standard input ends */
    bool host;                /* say how friends can join */
    bool list_settings;
} ServerOptions;

/* Exits on --help and --version. */
bool options_parse(ServerOptions *options, char **argv, Error **error);
void options_clear(ServerOptions *options);
DEFINE_AUTO_CLEAR(ServerOptions, options_clear)
