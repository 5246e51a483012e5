/* The site's pages. Each is one JSON object, which the API gives as it is and a template in pages/
 * makes into HTML, so the two cannot disagree. docs/web.md lists the fields. */
#pragma once

#include "web/json.h"
#include "web/sources.h"
#include "web/target.h"

/* One request for a page. All is borrowed. */
typedef struct {
    const WebSources *sources;
    StoreReader *reader;
    const Target *target;
    const char *subject; /* the course, name or run that the page is about */
    const char *join;    /* what follows --server, for this visitor */
    Daily today;
} Visit;

/* Fails with ERROR_NOT_FOUND for the subject, ERROR_MALFORMED for the query, or ERROR_IO. */
typedef json_t *PageMaker(const Visit *visit, Error **error);

PageMaker page_home, page_boards, page_board, page_race, page_player, page_run;

/* The run that the subject names. */
Run *page_find_run(const Visit *visit, Error **error);
