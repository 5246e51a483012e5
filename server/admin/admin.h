/* `ghostclimb-server admin`: the commands of operators and moderators.
 *
 * Commands that only read open the database beside the server. Those that change it go through a
 * running server's socket in the data folder, or else take the folder's lock themselves. */
#pragma once

#include "admin/data_folder.h"
#include "os/local_socket.h"
#include "store/store.h"

/* `argv` starts with "admin". Returns the exit status. */
int admin_main(char **argv);

/* The process that has the store. */
typedef struct {
    Store *store;
    void *host; /* NULL, like the rest, unless it is a running server */
    /* These give lines of text, for free(). */
    char *(*reload)(void *host, Error **error);
    char *(*drain)(void *host);
} AdminServer;

/* Borrows the server. Serves commands on a thread of its own. Call local_socket_stop() before
 * closing the store. */
LocalListener *admin_listen(const char *folder, AdminServer *server, Error **error);
