/* The server's command line. Later sources win: defaults, --solo or --host, the file, the other
 * options, and then --set. */
#pragma once

#include "host/settings.h"

typedef struct {
    ServerSettings *settings; /* with `data` and `listen` set */
    bool solo;                /* the game's child: it stops when standard input ends */
    bool host;                /* say how friends can join */
    bool list_settings;
} Options;

/* Exits on --help and --version. */
bool options_parse(Options *options, char **argv, Error **error);
void options_clear(Options *options);
DEFINE_AUTO_CLEAR(Options, options_clear)
