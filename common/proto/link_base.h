/* Where links to a server's game start. */
#pragma once

#include "proto/message.h"

/* The first of these that a friend could open, with a slash at its end, or "":
 * the operator's URL; the folder of the `page` that the game runs in, which may be NULL; the site's
 * port on the machine's own address, or on the host of `address`, which is HOST:PORT or "". */
void link_base_choose(char base[PROTO_URL_SIZE], const SiteAddress *site, const char *page,
                      const char *address);
