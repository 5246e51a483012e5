/* What there is to tell: new records, and the results of events, seasons and dailies. The feed and
 * the webhook say the same. Any thread that may wait for the disk. */
#pragma once

#include "store/reader.h"

typedef struct {
    char *path; /* of its page, from the site's root. It identifies the item */
    char *text; /* one line */
    int64_t time;
} NewsItem;

typedef struct {
    int64_t now;
    int64_t records_since, results_since;
    uint32_t limit; /* the newest this many of each kind are looked at */
    bool only_unannounced;
    /* Appends a name or title so that it stays text where the news goes; NULL for as it is. */
    void (*quote)(GString *line, const char *text);
} NewsQuery;

/* NewsItems, oldest first. The array frees what they hold. */
GArray *news_list(StoreReader *reader, const NewsQuery *query, Error **error);
