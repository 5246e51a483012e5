/* Which path means what. */
#pragma once

#include "web/pages/page.h"

typedef enum {
    ROUTE_PAGE,
    ROUTE_GAME,
    ROUTE_FEED,
    ROUTE_MODERATE,
    ROUTE_GHOST,   /* a run's .ghost file */
    ROUTE_CONTENT, /* a run's bytes uncompressed, for the viewer */
    ROUTE_PREVIEW, /* a run's picture, for links to it */
    ROUTE_BOT_RUN, /* the same as ROUTE_CONTENT, for the home page of an empty server */
    ROUTE_ASSET,
    ROUTE_SOCKET, /* asked for without the upgrade, which socket_upgrade.h would have taken */
    ROUTE_HEALTH
} WebRouteKind;

typedef struct {
    const char *pattern; /* '*' stands for the subject */
    WebRouteKind kind;
    const char *file; /* a page's template, or the asset that a fixed path gives */
    PageMaker *make;
    const char *parameter; /* of the query, if that can give the subject instead */
} WebRoute;

typedef struct {
    const WebRoute *route; /* NULL if the path means nothing */
    bool is_api;
    char *subject; /* free with g_free() */
} RouteMatch;

/* `path` is the target's, or the end of it. */
RouteMatch routes_match(const char *path, const RequestUrl *url);
