/* How friends find this server: what its players are told for their links, and what --host prints.
 */
#pragma once

#include "host/host.h"

/* For players on this machine, who have no name for it that a friend could use, and for others. */
SiteAddress invitation_local_site(const Host *host);
SiteAddress invitation_remote_site(const Host *host);

/* What the operator's links start with, even if it is on loopback; "" with no site. For g_free().
 */
char *invitation_link_base(const Host *host);
/* The lines of `admin invite` that say how to use a code. For g_free(). */
char *invitation_describe(const Host *host, const char *code);

void invitation_print(const Host *host);
