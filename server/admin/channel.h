/* How a command reaches the running server. Private to this folder.
 *
 * The server listens on `admin.sock` in the data folder. A request is one packet of words, each
 * ending with a NUL. The reply is one packet: a byte that is 0 for success or else 1 + the
 * ErrorCode, then a sentence. */
#pragma once

#include "os/local_socket.h"

#define ADMIN_SOCKET_NAME "admin.sock"

/* As change_apply(), in the server. Closes the connection. */
char *admin_ask(int connection, char **words, Error **error);
