#include "news/news.h"

#include "store/announced.h"
#include "store/event_reader.h"
#include "store/tower_names.h"

#include <string.h>

enum {
    PODIUM = 3
};

typedef struct {
    StoreReader *reader;
    const NewsQuery *query;
    GArray *items;
} NewsList;

static void clear_item(void *data) {
    NewsItem *item = data;
    g_free(item->path);
    g_free(item->text);
}

static bool is_wanted(const NewsList *list, const char *path) {
    return !list->query->only_unannounced || !store_is_announced(list->reader, path);
}

static void add_item(NewsList *list, const char *path, const GString *line, int64_t time) {
    NewsItem item = {g_strdup(path), g_strdup(line->str), time};
    g_array_prepend_val(list->items, item);
}

static void append_text(const NewsList *list, GString *line, const char *text) {
    if (list->query->quote) {
        list->query->quote(line, text);
    } else {
        g_string_append(line, text);
    }
}

static void append_player(const NewsList *list, GString *line, const StoreRow *row) {
    append_text(list, line, row->player);
    if (row->origin != ORIGIN_PLAYED) {
        g_string_append_printf(line, " (%s)", run_origin_names[row->origin]);
    }
}

/* As it is typed, or else by its daily or week. */
static char *name_of_board(const NewsList *list, const char *board) {
    TowerName tower = store_tower_name(list->reader, board);
    if (*tower.event) {
        return g_strconcat("the tower of ", tower.event, NULL);
    }
    return *tower.word ? g_strdup_printf("%.*s:%s", (int)strcspn(board, ":"), board, tower.word)
                       : g_strndup(board, strcspn(board, "@"));
}

static bool add_record(NewsList *list, const StoreRow *row, Error **error) {
    char id[RUN_ID_TEXT_SIZE];
    AUTO_FREE char *path = g_strconcat("runs/", run_id_format(id, &row->run), NULL);
    if (row->stored_at < list->query->records_since || !is_wanted(list, path)) {
        return true;
    }
    g_autoptr(GArray) beaten = store_previous_record(list->reader, row, error);
    if (!beaten) {
        return false;
    }
    char result[RESULT_TEXT_SIZE];
    AUTO_FREE char *course = name_of_board(list, row->board);
    g_autoptr(GString) line = g_string_new(beaten->len > 0 ? "New record on " : "First record on ");
    append_text(list, line, course);
    g_string_append_printf(line, ": %s by ", result_format(result, &row->result, row->mode));
    append_player(list, line, row);
    if (beaten->len > 0) {
        const StoreRow *last = &g_array_index(beaten, StoreRow, 0);
        g_string_append_printf(line, ", beating %s by ",
                               result_format(result, &last->result, last->mode));
        append_player(list, line, last);
    }
    add_item(list, path, line, row->stored_at);
    return true;
}

static bool add_result(NewsList *list, const StoreEvent *event, Error **error) {
    AUTO_FREE char *path = g_strconcat("events/", event->name, NULL);
    if (event->final_at < list->query->results_since || !is_wanted(list, path)) {
        return true;
    }
    AUTO_CLEAR(StoreStandings) standings = {0};
    if (!store_standings(list->reader, event, &(StorePageQuery){.limit = PODIUM}, &standings,
                         error)) {
        return false;
    }
    g_autoptr(GString) line = g_string_new("Results of ");
    append_text(list, line, event->title);
    g_string_append_printf(line, ", with %u player%s", standings.total,
                           standings.total == 1 ? "" : "s");
    for (guint i = 0; i < standings.rows->len; i++) {
        const StoreStanding *row = &g_array_index(standings.rows, StoreStanding, i);
        g_string_append_printf(line, "%s %u. ", i == 0 ? ":" : ",", row->rank);
        append_text(list, line, row->name);
        g_string_append_printf(line, " (%u points)", row->points);
    }
    if (standings.total > 0) {
        add_item(list, path, line, event->final_at);
    }
    return true;
}

static int compare_times(const void *a, const void *b) {
    int64_t first = ((const NewsItem *)a)->time;
    int64_t second = ((const NewsItem *)b)->time;
    return (first > second) - (first < second);
}

GArray *news_list(StoreReader *reader, const NewsQuery *query, Error **error) {
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(NewsItem));
    g_array_set_clear_func(items, clear_item);
    NewsList list = {reader, query, items};
    StoreEventQuery latest = {EVENTS_FINAL, query->now, .limit = query->limit};
    g_autoptr(GArray) events = store_events(reader, &latest, error);
    g_autoptr(GArray) records = events ? store_notable_records(reader, query->limit, error) : NULL;
    bool ok = records != NULL;
    for (guint i = 0; ok && i < events->len; i++) {
        ok = add_result(&list, &g_array_index(events, StoreEvent, i), error);
    }
    for (guint i = 0; ok && i < records->len; i++) {
        ok = add_record(&list, &g_array_index(records, StoreRow, i), error);
    }
    g_array_sort(items, compare_times); /* it is stable */
    return ok ? TAKE(items) : NULL;
}
