/* The desktop's network. A thread keeps the link, so that the game's never waits for a key file, a
 * child process, DNS or a socket, and a long frame never looks like an outage. */
#pragma once

#include "desktop/platform/desktop.h"
#include "desktop/platform/event_queue.h"

/* Fills in `network`. Borrows the folder's name and the queue. */
bool desktop_network_open(PlatformNetwork *network, const char *folder, const DesktopConfig *config,
                          EventQueue *events, Error **error);
/* Takes its context. Waits for the thread, and for the solo server. */
void desktop_network_close(void *context);

/* As PlatformNetwork.parse_server. It needs no context. */
bool desktop_parse_server(void *context, const char *text, ServerChoice *server, Error **error);
