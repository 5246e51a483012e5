/* How friends find this server: the addresses for players' links, and what --host prints. */
#pragma once

#include "host/host.h"

/* For players on this machine, who have no name for it that a friend could use, and for others. */
SiteAddress invitation_local_site(const Host *host);
SiteAddress invitation_remote_site(const Host *host);

/* What the operator's links start with, even on loopback; "" with no site. For g_free(). */
char *invitation_link_base(const Host *host);
/* HOST:PORT of this server among several. Free with g_free(). */
char *invitation_own_address(const Host *host);
/* Tells the store what `admin invite` is to print with a code. It waits for the disk. */
void invitation_save_entrance(const Host *host);

void invitation_print(const Host *host);
