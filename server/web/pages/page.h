/* The site's pages. Each is one JSON object, which the API gives as it is and a template
 * makes into HTML, so the two cannot disagree. docs/web.md lists the fields. */
#pragma once

#include "web/pages/paging.h"
#include "web/pages/sources.h"
#include "web/templates/json_text.h"

/* One request for a page. All is borrowed. */
typedef struct {
    const WebSources *sources;
    StoreReader *reader;
    const RequestUrl *url;
    const char *subject; /* the course, name or run that the page is about */
    const char *join;    /* what follows --server, for this visitor */
    Daily today;
    int64_t now; /* in seconds since 1970 */
} PageRequest;

/* Fails with ERROR_NOT_FOUND for the subject, ERROR_MALFORMED for the query, or ERROR_IO. */
typedef json_t *PageMaker(const PageRequest *request, Error **error);

PageMaker page_home, page_boards, page_board, page_race, page_player, page_run, page_game,
    page_feed, page_search;

PageMaker page_events, page_event, page_live;

/* Whether the text is "event:NAME", which has standings in place of a board. */
bool page_names_event(const char *text);
/* Those that are open, and then those to come. */
json_t *current_events_to_json(const PageRequest *request, uint32_t limit, Error **error);

/* For a subject that names a run. */
bool page_parse_run_id(const PageRequest *request, RunId *id, Error **error);

/* The rest is for the pages to share. */

/* The query's `q`, trimmed. Free with g_free(). */
char *page_search_text(const PageRequest *request, Error **error);

/* The board that a visitor means, by its course or its title, even if nobody is on it. A day that
 * has not opened has none. */
bool page_find_board(const PageRequest *request, const char *text, StoreBoard *board,
                     Error **error);

/* `id` is a StoreBoard's name. */
json_t *course_to_json(const PageRequest *request, const char *id);
/* The same, with the number of players. */
json_t *board_to_json(const PageRequest *request, const StoreBoard *board);
/* Where a daily or a week stands among the others; null for any other board. */
json_t *series_to_json(const PageRequest *request, const StoreBoard *board);

/* Up to `count` StoreRows from `first`. With a request, each names its board. */
json_t *rows_to_json(const GArray *rows, guint first, guint count, const PageRequest *request);
json_t *row_to_json(const StoreRow *row);
