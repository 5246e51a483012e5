#include "host/map_follower.h"

struct MapFollower {
    Store *store;
    MapLoader *load;
    void *data;
    GAsyncQueue *news; /* the store, for a change; the follower itself ends the thread */
    GThread *thread;
};

static void on_news(const StoreNews *news, void *data) {
    MapFollower *follower = data;
    if ((news->kind == STORE_NEWS_MAPS || news->kind == STORE_NEWS_MISSED) &&
        g_async_queue_length(follower->news) <= 0) {
        g_async_queue_push(follower->news, follower->store);
    }
}

static void *follow(void *data) {
    MapFollower *follower = data;
    GAsyncQueue *news = follower->news;
    bool is_up_to_date = true;
    while ((is_up_to_date ? g_async_queue_pop(news)
                          : g_async_queue_timeout_pop(news, G_USEC_PER_SEC)) != follower) {
        is_up_to_date = follower->load(follower->data);
    }
    return NULL;
}

MapFollower *map_follower_start(Store *store, MapLoader *load, void *data) {
    MapFollower *follower = g_new(MapFollower, 1);
    *follower = (MapFollower){store, load, data, .news = g_async_queue_new()};
    follower->thread = g_thread_new("map-follower", follow, follower);
    store_watch(store, on_news, follower);
    return follower;
}

void map_follower_stop(MapFollower *follower) {
    store_unwatch(follower->store, follower);
    g_async_queue_push_front(follower->news, follower);
    g_thread_join(follower->thread);
    g_async_queue_unref(follower->news);
    g_free(follower);
}
