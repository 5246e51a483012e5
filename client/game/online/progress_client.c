#include "game/online/progress_client.h"

enum {
    SECOND_US = 1000 * 1000,
    CHANGE_GAP_US = SECOND_US,
    RETRY_US = 30 * SECOND_US,
    REFRESH_US = 300 * SECOND_US,
};

struct ProgressClient {
    const OnlineContext *online;
    PlayerProgress own;
    DaySet heard;
    bool has_heard;
    bool has_changed;  /* since it was sent */
    uint32_t request;  /* that awaits its answer, or 0 */
    int64_t sent_us;   /* when it last was */
    int64_t repeat_us; /* when it is sent again in any case */
};

ProgressClient *progress_client_new(const OnlineContext *online) {
    return memory_copy(&(ProgressClient){.online = online}, sizeof(ProgressClient));
}

void progress_client_share(ProgressClient *client, const DaySet *days, uint8_t look) {
    const OnlineContext *online = client->online;
    PlayerProgress *own = &client->own;
    if (look != own->look || !day_set_equal(days, &own->days)) {
        *own = (PlayerProgress){look, own->sets_look || look != own->look, *days};
        client->has_changed = true;
    }
    int64_t due_us = client->has_changed ? client->sent_us + CHANGE_GAP_US : client->repeat_us;
    if (online->session && client->request == 0 && online->now_us >= due_us) {
        client->request =
            session_ask(online->session, (Message){.type = MSG_SHARE_PROGRESS, .progress = *own});
        client->has_changed = false;
        client->sent_us = online->now_us;
    }
}

const DaySet *progress_client_take_days(ProgressClient *client) {
    bool has_heard = client->has_heard;
    client->has_heard = false;
    return has_heard ? &client->heard : NULL;
}

void progress_client_receive(ProgressClient *client, const Message *message) {
    bool has_days = message->type == MSG_PROGRESS; /* also unasked, from another device */
    if (client->request != 0 && message->request == client->request) {
        client->request = 0;
        client->repeat_us = client->online->now_us + (has_days ? REFRESH_US : RETRY_US);
    }
    if (has_days) {
        client->has_heard = true;
        client->heard = message->progress.days;
    }
}

void progress_client_disconnected(ProgressClient *client) {
    client->request = 0;
    client->repeat_us = 0;
}
