/* The pages that one thread has made since the server last changed, for when a crowd follows one
 * link. A page is never older than the last commit, so nothing has to tell it of a removal. */
#pragma once

#include "web/exchange.h"
#include "web/sources.h"

typedef struct Memo Memo;

/* Borrows the sources. */
Memo *memo_new(const WebSources *sources);
void memo_free(Memo *memo);

/* Gives a copy of the answer to the same request, if that still holds. */
bool memo_recall(Memo *memo, const Request *request, Response *response);
/* Offers the answer to a request that memo_recall() has just failed on. */
void memo_keep(Memo *memo, const Request *request, const Response *response);
