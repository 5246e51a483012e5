/* The news, for /feed.atom. */
#include "news/news.h"
#include "web/pages/page.h"

enum {
    ITEMS = 30 /* of each kind */
};

static json_t *time_to_json(int64_t seconds) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    return time ? json_take_string(g_date_time_format_iso8601(time)) : json_null();
}

json_t *page_feed(const PageRequest *request, Error **error) {
    NewsQuery query = {clock_unix_seconds(monitor_status(request->sources->monitor).at),
                       .limit = ITEMS};
    g_autoptr(GArray) items = news_list(request->reader, &query, error);
    if (!items) {
        return NULL;
    }
    json_t *entries = json_array();
    int64_t updated = 0;
    for (guint i = 0; i < items->len; i++) {
        const NewsItem *item = &g_array_index(items, NewsItem, i);
        updated = item->time;
        json_array_insert_new(entries, 0,
                              json_pack("{s:s, s:s, s:o}", "path", item->path, "text", item->text,
                                        "time", time_to_json(item->time)));
    }
    char key[FINGERPRINT_TEXT_SIZE];
    return json_pack("{s:s, s:o, s:o}", "key",
                     fingerprint_format(key, &request->sources->fingerprint), "updated",
                     time_to_json(updated), "entries", entries);
}
