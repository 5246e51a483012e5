/* Requests from a folder's owner to the process that serves that folder, through a socket in it. A
 * request and its reply are one packet each. These calls wait. */
#pragma once

#include "base/error.h"

enum {
    LOCAL_PACKET_MAX = 4096
};

/* Called on the listener's thread, for one request at a time. A NUL follows the request, and `size`
 * is 0 if it was too long. Returns the size of the reply, which must be under LOCAL_PACKET_MAX. */
typedef size_t LocalHandler(void *context, char *request, size_t size, char *reply);

typedef struct LocalListener LocalListener;

/* Replaces any socket of that name, so hold the folder's lock. Borrows `name`. */
LocalListener *local_socket_listen(const char *folder, const char *name, LocalHandler *handler,
                                   void *context, Error **error);
/* Waits for the request under way. */
void local_socket_stop(LocalListener *listener);

/* Fails unless this process runs as the folder's owner. Root becomes the owner, so that it leaves
 * no files there that the server cannot open. Call it before any thread starts. */
bool local_socket_become_owner(const char *folder, Error **error);
/* Returns -1 if nobody is listening. */
int local_socket_connect(const char *folder, const char *name);
/* Returns the size of the reply, with a NUL after it, or 0 if none came. Closes the connection. */
size_t local_socket_ask(int connection, const void *request, size_t size,
                        char reply[LOCAL_PACKET_MAX]);
