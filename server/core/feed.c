#include "core/feed.h"

Feed *feed_new(const char *name, const void *runner) {
    Feed *feed = g_rc_box_new0(Feed);
    MESSAGE_SET_TEXT(feed->name, name);
    feed->spans = g_byte_array_new();
    feed->runner = runner;
    feed->link.data = feed;
    return feed;
}

Feed *feed_ref(Feed *feed) {
    return g_rc_box_acquire(feed);
}

static void clear_feed(void *feed) {
    g_byte_array_unref(((Feed *)feed)->spans);
}

void feed_unref(Feed *feed) {
    g_rc_box_release_full(feed, clear_feed);
}
