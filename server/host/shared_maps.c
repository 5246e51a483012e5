#include "host/shared_maps.h"

#include "host/levels.h"
#include "host/map_offer.h"
#include "host/report.h"
#include "store/event_reader.h"
#include "store/maps.h"

struct MapFollower {
    Host *host;
    GAsyncQueue *news; /* the host for each change, and the follower itself to end the thread */
    GThread *thread;
};

static Catalog *load_shared_maps(StoreReader *reader, Error **error) {
    g_autoptr(GPtrArray) maps = store_maps(reader, error);
    return maps ? catalog_from_downloads((Blob *const *)maps->pdata, maps->len) : NULL;
}

bool shared_maps_join(Host *host, StoreReader *reader, Error **error) {
    if (!store_keeps_maps(reader)) {
        return true;
    }
    AUTO(Catalog) present = load_shared_maps(reader, error);
    AUTO(MapOffer) offer =
        present ? map_offer_new(reader, host->catalog, host->settings->data, false, error) : NULL;
    if (!offer) {
        return false;
    }
    AUTO(Catalog) offered = map_offer_preview(offer);
    AUTO(Error) problem = NULL;
    if (!levels_check_events(reader, offered, &problem) &&
        levels_check_events(reader, present, NULL)) {
        g_warning("the levels folder is passed over: %s", problem->message);
        catalog_swap(host->catalog, present);
        return true;
    }
    if (!map_offer_publish(offer, host->store, error)) {
        return false;
    }
    catalog_swap(host->catalog, offered);
    return true;
}

/* False if the database could not be read. */
static bool take_on_maps(Host *host) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&host->reloading);
    AUTO(StoreReader) reader = store_reader_new(host->store, NULL);
    AUTO(Catalog) catalog = reader ? load_shared_maps(reader, NULL) : NULL;
    if (!catalog || catalog_equal(catalog, host->catalog)) {
        return catalog != NULL;
    }
    /* The loop may not have read of a new map's event yet, as after an outage. */
    char **secrets = store_secret_courses(reader, clock_unix_seconds(host_clock()), NULL);
    if (!secrets) {
        return false;
    }
    g_autoptr(GString) report = g_string_new("another server has changed the maps");
    report_add_level_changes(report, host->catalog, catalog);
    web_pause(host->web);
    fair_lock_take(&host->turn);
    core_swap_catalog(host->core, catalog, secrets);
    fair_lock_release(&host->turn);
    web_resume(host->web);
    report_log(report);
    return true;
}

static void on_news(const StoreNews *news, void *data) {
    MapFollower *follower = data;
    if ((news->kind == STORE_NEWS_MAPS || news->kind == STORE_NEWS_MISSED) &&
        g_async_queue_length(follower->news) <= 0) {
        g_async_queue_push(follower->news, follower->host);
    }
}

static void *follow(void *data) {
    MapFollower *follower = data;
    GAsyncQueue *news = follower->news;
    bool is_up_to_date = true;
    while ((is_up_to_date ? g_async_queue_pop(news)
                          : g_async_queue_timeout_pop(news, G_USEC_PER_SEC)) != follower) {
        is_up_to_date = take_on_maps(follower->host);
    }
    return NULL;
}

MapFollower *shared_maps_follow(Host *host) {
    MapFollower *follower = g_new(MapFollower, 1);
    *follower = (MapFollower){host, .news = g_async_queue_new()};
    follower->thread = g_thread_new("map-follower", follow, follower);
    store_watch(host->store, on_news, follower);
    return follower;
}

void shared_maps_stop_following(MapFollower *follower) {
    store_unwatch(follower->host->store, follower);
    g_async_queue_push_front(follower->news, follower);
    g_thread_join(follower->thread);
    g_async_queue_unref(follower->news);
    g_free(follower);
}
