/* The game's own server: the real one, as a child process with its data in the profile.
 *
 * The child ends when its standard input does, so it cannot outlive the game, however that dies.
 * One window runs it, holding solo.lock, and leaves its address in solo.address for the others.
 * When that window goes, another takes over. These calls wait. */
#pragma once

#include "net/address.h"

typedef struct SoloServer SoloServer;

/* Starts the child, or finds that of another window. Tells where it listens, with its key.
 * `program` is NULL for the one beside this program, and `listen` for a free port on loopback. */
SoloServer *solo_server_open(const char *folder, const char *program, const char *listen,
                             ServerName *name, Error **error);
/* Ends the child, if it is ours, and waits for it to save what it has. */
void solo_server_close(SoloServer *solo);
DEFINE_AUTO(SoloServer, solo_server_close)

/* What friends on the same network type to reach it, for free(). */
char *solo_server_share_address(const ServerName *name);
