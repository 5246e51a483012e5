#include "web/site/routes.h"

#include "base/macros.h"

#include <string.h>

#define API "/api"

static const WebRoute routes[] = {
    {"/", ROUTE_PAGE, "home.html", page_home, NULL},
    {"/live", ROUTE_PAGE, "live.html", page_live, NULL},
    {"/bot.content", ROUTE_BOT_RUN, NULL, NULL, NULL},
    {"/boards/*", ROUTE_PAGE, "board.html", page_board, "course"},
    {"/boards", ROUTE_PAGE, "boards.html", page_boards, NULL},
    {"/events/*", ROUTE_PAGE, "event.html", page_event, NULL},
    {"/events", ROUTE_PAGE, "events.html", page_events, NULL},
    {"/seasons/*", ROUTE_PAGE, "event.html", page_event, NULL},
    {"/seasons", ROUTE_PAGE, "events.html", page_events, NULL},
    {"/races/*", ROUTE_PAGE, "race.html", page_race, NULL},
    {"/players/*", ROUTE_PAGE, "player.html", page_player, "name"},
    {"/runs/*.ghost", ROUTE_GHOST, NULL, NULL, NULL},
    {"/runs/*.content", ROUTE_CONTENT, NULL, NULL, NULL},
    {"/runs/*.png", ROUTE_PREVIEW, NULL, NULL, NULL},
    {"/runs/*", ROUTE_PAGE, "run.html", page_run, NULL},
    {"/search", ROUTE_PAGE, "search.html", page_search, NULL},
    {"/feed.atom", ROUTE_FEED, "feed.xml", page_feed, NULL},
    {"/moderate", ROUTE_MODERATE, NULL, NULL, NULL},
    {"/moderate/*", ROUTE_MODERATE, NULL, NULL, NULL},
    {"/play", ROUTE_GAME, "play.html", page_game, NULL},
    /* A worker may answer only for pages in its own folder. */
    {"/service_worker.js", ROUTE_ASSET, "service_worker.js", NULL, NULL},
    {"/static/*", ROUTE_ASSET, NULL, NULL, NULL},
    {"/favicon.ico", ROUTE_ASSET, "ghostclimb.png", NULL, NULL},
    {"/socket", ROUTE_SOCKET, NULL, NULL, NULL},
    {"/healthz", ROUTE_HEALTH, NULL, NULL, NULL},
};

/* Whether the path is the start of the pattern, up to `size`, with or without a slash after it. */
static bool is_exactly(const char *path, const char *pattern, size_t size) {
    size -= pattern[size - 1] == '/';
    return strncmp(path, pattern, size) == 0 && (!path[size] || g_str_equal(path + size, "/"));
}

/* NULL if the route does not match. */
static char *subject_of(const WebRoute *route, const char *path, const RequestUrl *url) {
    size_t before = strcspn(route->pattern, "*");
    if (route->pattern[before] == '\0') {
        return is_exactly(path, route->pattern, before) ? g_strdup("") : NULL;
    }
    if (is_exactly(path, route->pattern, before)) {
        const char *given = route->parameter ? request_url_text(url, route->parameter) : "";
        return *given ? g_strdup(given) : NULL;
    }
    const char *ending = route->pattern + before + 1;
    AUTO_FREE char *bare = g_strndup(path, strlen(path) - (g_str_has_suffix(path, "/") ? 1 : 0));
    if (strncmp(bare, route->pattern, before) != 0 || !g_str_has_suffix(bare + before, ending)) {
        return NULL;
    }
    return g_strndup(bare + before, strlen(bare + before) - strlen(ending));
}

RouteMatch routes_match(const char *path, const RequestUrl *url) {
    RouteMatch match = {.is_api = g_str_has_prefix(path, API "/") || g_str_equal(path, API)};
    path += match.is_api ? strlen(API) : 0;
    for (const WebRoute *route = routes; route < routes + COUNT_OF(routes) && !match.route;
         route++) {
        if (route->kind == ROUTE_PAGE || !match.is_api) {
            match.subject = subject_of(route, path, url);
            match.route = match.subject ? route : NULL;
        }
    }
    if (match.route && match.route->make == page_board && page_names_event(match.subject)) {
        static const WebRoute standings = {"", ROUTE_PAGE, "event.html", page_event, NULL};
        match.route = &standings;
    }
    return match;
}
