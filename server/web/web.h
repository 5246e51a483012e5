/* The server's HTTP side: pages, the JSON API and /healthz on one listener, and /metrics on
 * another.
 *
 * But for /moderate, it only reads. Requests are served by threads of its own, which run at a lower
 * priority than the game loop and never wait for it. */
#pragma once

#include "web/pages/sources.h"

typedef struct Web Web;

/* Borrows listening, non-blocking sockets; -1 leaves one off. */
Web *web_start(const WebSources *sources, int site_socket, int metrics_socket, Error **error);

/* Waits for the answers under way, and starts no more. The same thread may then change the options,
 * the policy and the catalog, and must resume. */
void web_pause(Web *web);
void web_resume(Web *web);

/* The most descriptors that its connections can take. */
size_t web_count_descriptors(const WebOptions *options);

/* Waits for the web's threads. Call it before closing the store. */
void web_stop(Web *web);
DEFINE_AUTO(Web, web_stop)
