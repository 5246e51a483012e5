#include "core/players/ban_timer.h"

static void read_next_end(StoreReader *reader, void *data) {
    ((BanTimer *)data)->next_end = store_next_ban_end(reader);
}

static void on_read(void *data) {
    BanTimer *timer = data;
    timer->is_busy = false;
    if (timer->next_end == 0) {
        timer->knows_next_end = false;
    } else {
        ban_timer_tick(timer);
    }
}

/* After a failure, the next try waits for a tick. */
static void on_lifted(void *data) {
    BanTimer *timer = data;
    timer->is_busy = timer->knows_next_end = false;
    if (timer->act.changed) {
        g_message("the ban of %s has ended", timer->act.player.name);
        ban_timer_tick(timer);
    }
}

void ban_timer_tick(BanTimer *timer) {
    int64_t now = clock_unix_seconds(*timer->now);
    if (timer->is_busy) {
        return;
    }
    if (!timer->knows_next_end) {
        timer->is_busy = store_read(timer->store, read_next_end, on_read, timer);
        timer->knows_next_end = timer->is_busy;
    } else if (now >= timer->next_end) {
        timer->act = (StoreAct){.kind = ACT_UNBAN, .actor = ACTOR_SERVER, .now = now};
        timer->is_busy = store_end_ban(timer->store, &timer->act, on_lifted, timer);
    }
}
