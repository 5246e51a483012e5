/* How a command reaches the running server, and who may send one. All of this folder's Unix is
 * here. Private to this folder.
 *
 * The server listens on `admin.sock` in the data folder. A request is one packet of words, each
 * ending with a NUL. The reply is one packet: a byte that is 0 for success or else 1 + the
 * ErrorCode, then a sentence. */
#pragma once

#include "base/error.h"

/* Fails unless this process runs as the folder's owner. Root becomes the owner, so that it leaves
 * no files there that the server cannot open. */
bool channel_become_owner(const char *folder, Error **error);

/* Returns -1 if no server is listening. */
int channel_connect(const char *folder);
/* As change_apply(), in the server. Closes the connection. */
char *channel_ask(int connection, char **words, Error **error);
