/* Puts a Response on the wire, with its headers for caches, other origins and the browser's guards.
 */
#pragma once

#include "web/exchange.h"

/* The status becomes 304 if the visitor has that very body already. */
enum MHD_Result reply_queue(struct MHD_Connection *handle, const Request *request,
                            Response *response);
