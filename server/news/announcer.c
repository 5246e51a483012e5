#include "news/announcer.h"

#include "news/news.h"
#include "news/webhook.h"
#include "store/announced.h"

#include <stdatomic.h>

enum {
    LOOK_MS = 500,
    PACE_MS = 2000, /* at least; Discord gives its limits in each answer, and they may ask more */
    FIRST_RETRY_MS = 1000,
    LONGEST_RETRY_MS = 5 * 60 * 1000,
    /* What is older, or has this many newer ones, is no longer news. */
    RECORD_SECONDS = 60 * 60,
    RESULT_SECONDS = 24 * 60 * 60,
    BACKLOG = 100
};

struct Announcer {
    Store *store;
    char *url, *site;
    Webhook *webhook;
    GThread *thread;
    atomic_bool has_given_up;

    /* The thread's own. */
    StoreReader *reader;
    char **unmarked;    /* paths that have been posted, which the database is yet to be told */
    bool is_up_to_date; /* as of `revision` */
    uint64_t revision;
    bool has_turn;    /* among the servers of the database */
    int64_t retry_ms; /* 0 unless the last post failed */
};

/* Returns how many of the items it holds: at least one, as a line is far shorter than the limit. */
static guint write_message(const Announcer *announcer, const GArray *items, GString *message) {
    guint count = 0;
    for (; count < items->len; count++) {
        const NewsItem *item = &g_array_index(items, NewsItem, count);
        size_t before = message->len;
        g_string_append_printf(message, "%s%s", count > 0 ? "\n" : "", item->text);
        if (*announcer->site) {
            g_string_append_printf(message, " %s%s", announcer->site, item->path);
        }
        if (count > 0 && webhook_count_chars(message->str) > WEBHOOK_MAX_CHARS) {
            g_string_truncate(message, before);
            break;
        }
    }
    return count;
}

static char **list_paths(const GArray *items, guint count) {
    char **paths = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        paths[i] = g_strdup(g_array_index(items, NewsItem, i).path);
    }
    return paths;
}

/* Until this succeeds nothing more is posted, or a full disk would have the same news repeated. */
static bool mark_posted(Announcer *announcer, int64_t now) {
    if (announcer->unmarked && store_mark_announced(announcer->store, announcer->unmarked, now,
                                                    now - RESULT_SECONDS, NULL)) {
        RELEASE(announcer->unmarked, g_strfreev);
    }
    return !announcer->unmarked;
}

/* What is posted and not yet marked would be posted again by whoever came next. */
static void give_up_turn(Announcer *announcer) {
    if (announcer->has_turn && !announcer->unmarked) {
        announcer->has_turn = !store_end_announcing(announcer->store);
    }
}

/* Returns how long to wait. Only the first of a row of failures is logged. */
static int64_t take_answer(Announcer *announcer, const WebhookAnswer *answer) {
    bool was_failing = announcer->retry_ms > 0;
    announcer->retry_ms = answer->outcome == WEBHOOK_FAILED
                              ? CLAMP(2 * announcer->retry_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS)
                              : 0;
    if (answer->outcome == WEBHOOK_GONE) {
        g_warning(
            "the webhook answers %s, so nothing more is posted; mend announce.webhook and reload",
            answer->problem);
        announcer->has_given_up = true;
    } else if (answer->outcome == WEBHOOK_REFUSED) {
        g_warning("the webhook refused a message (%s), which is dropped", answer->problem);
    } else if (answer->outcome == WEBHOOK_FAILED && !was_failing) {
        g_warning("the webhook fails (%s); it will be tried again", answer->problem);
    } else if (answer->outcome == WEBHOOK_TAKEN && was_failing) {
        g_message("the webhook works again");
    }
    return MAX(answer->wait_ms, announcer->retry_ms > 0 ? announcer->retry_ms : PACE_MS);
}

/* NULL if the database fails. */
static GArray *list_news(const Announcer *announcer, int64_t now) {
    NewsQuery query = {now,  now - RECORD_SECONDS, now - RESULT_SECONDS, BACKLOG,
                       true, webhook_quote};
    g_autoptr(GArray) items = news_list(announcer->reader, &query, NULL);
    return store_reader_check(announcer->reader, NULL) ? TAKE(items) : NULL;
}

/* Returns how long to wait. */
static int64_t post_news(Announcer *announcer, int64_t now) {
    /* Even a refusal may be one whose commit was not heard of, so the turn is given up later. */
    announcer->has_turn = true;
    if (!store_begin_announcing(announcer->store)) {
        return PACE_MS;
    }
    /* Anew, as whoever had the turn before may have posted some of it meanwhile. */
    g_autoptr(GArray) items = list_news(announcer, now);
    if (!items || items->len == 0) {
        return LOOK_MS;
    }
    g_autoptr(GString) message = g_string_new(NULL);
    guint count = write_message(announcer, items, message);
    WebhookAnswer answer = webhook_post(announcer->webhook, message->str);
    if (answer.outcome == WEBHOOK_TAKEN || answer.outcome == WEBHOOK_REFUSED) {
        announcer->unmarked = list_paths(items, count);
        mark_posted(announcer, now);
    } else if (answer.outcome != WEBHOOK_LIMITED) {
        give_up_turn(announcer); /* another server may have better luck */
    }
    return webhook_wait(announcer->webhook, 0) ? take_answer(announcer, &answer) : 0;
}

/* Returns how long to wait. */
static int64_t look_for_news(Announcer *announcer) {
    uint64_t revision = store_health(announcer->store).revision;
    if (announcer->is_up_to_date && revision == announcer->revision) {
        give_up_turn(announcer);
        return LOOK_MS;
    }
    announcer->revision = revision;
    int64_t now = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(GArray) items = mark_posted(announcer, now) ? list_news(announcer, now) : NULL;
    announcer->is_up_to_date = items && items->len == 0;
    if (announcer->is_up_to_date) {
        give_up_turn(announcer);
        return LOOK_MS;
    }
    return items ? post_news(announcer, now) : PACE_MS;
}

static void *announce(void *data) {
    Announcer *announcer = data;
    for (int64_t wait_ms = 0;
         !announcer->has_given_up && webhook_wait(announcer->webhook, wait_ms);) {
        wait_ms = look_for_news(announcer);
    }
    mark_posted(announcer, g_get_real_time() / G_USEC_PER_SEC);
    RELEASE(announcer->unmarked, g_strfreev);
    give_up_turn(announcer);
    return NULL;
}

Announcer *announcer_start(Store *store, const char *url, const char *site) {
    AUTO(Error) error = NULL;
    StoreReader *reader = store_reader_new(store, &error);
    if (!reader) {
        g_warning("nothing can be announced: %s", error->message);
        return NULL;
    }
    Announcer *announcer = g_new(Announcer, 1);
    *announcer =
        (Announcer){store, g_strdup(url), g_strdup(site), webhook_new(url), .reader = reader};
    announcer->thread = g_thread_new("announcer", announce, announcer);
    return announcer;
}

bool announcer_serves(const Announcer *announcer, const char *url, const char *site) {
    return !announcer->has_given_up && g_str_equal(announcer->url, url) &&
           g_str_equal(announcer->site, site);
}

void announcer_stop(Announcer *announcer) {
    webhook_interrupt(announcer->webhook);
    g_thread_join(announcer->thread);
    webhook_free(announcer->webhook);
    store_reader_free(announcer->reader);
    g_free(announcer->url);
    g_free(announcer->site);
    g_free(announcer);
}
