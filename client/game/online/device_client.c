#include "game/online/device_client.h"

#include <string.h>

enum {
    ASK_AGAIN_US = 5 * 1000 * 1000
};

struct DeviceClient {
    const OnlineContext *online;
    OnlineDevices view;
    bool is_wanted;
    int64_t ask_us;   /* when the list may next be asked for */
    uint32_t request; /* of the action that is waiting */
    bool makes_code;
};

DeviceClient *device_client_new(const OnlineContext *online) {
    return memory_copy(&(DeviceClient){.online = online}, sizeof(DeviceClient));
}

void device_client_update(DeviceClient *client) {
    const OnlineContext *online = client->online;
    if (client->is_wanted && !client->view.is_known && online->session &&
        online->now_us >= client->ask_us) {
        client->ask_us = online->now_us + ASK_AGAIN_US;
        session_ask(online->session,
                    (Message){.type = MSG_DEVICE_ACTION, .device_action.verb = DEVICES_LIST});
    }
}

const OnlineDevices *device_client_view(DeviceClient *client) {
    client->is_wanted = true;
    device_client_update(client);
    return &client->view;
}

void device_client_dismiss(DeviceClient *client) {
    client->view.is_waiting = false;
    client->view.code[0] = client->view.problem[0] = '\0';
}

static void end_action(DeviceClient *client, const char *code, const char *problem) {
    client->view.is_waiting = false;
    client->view.answered_us = client->online->now_us;
    MESSAGE_SET_TEXT(client->view.code, code);
    MESSAGE_SET_TEXT(client->view.problem, problem);
}

void device_client_act(DeviceClient *client, DeviceAction action) {
    Session *session = client->online->session;
    end_action(client, "", session ? "" : "there is no connection to the server");
    if (session) {
        client->view.is_waiting = true;
        client->makes_code =
            action.verb == DEVICES_MAKE_JOIN_CODE || action.verb == DEVICES_MAKE_RECOVERY_CODE;
        client->request =
            session_ask(session, (Message){.type = MSG_DEVICE_ACTION, .device_action = action});
    }
}

void device_client_disconnected(DeviceClient *client) {
    if (client->view.is_waiting) {
        /* Any other action may have been done, which the next list will show. */
        end_action(client, "", client->makes_code ? "the connection was lost" : "");
    }
    client->view.is_known = false;
    client->ask_us = 0;
}

void device_client_receive(DeviceClient *client, const Message *message) {
    OnlineDevices *view = &client->view;
    bool is_answer = view->is_waiting && message->request == client->request;
    if (message->type == MSG_DEVICES) {
        const DeviceList *list = &message->devices;
        view->is_known = true;
        view->count = list->count;
        view->recovery_day = list->recovery_day;
        memcpy(view->entries, list->entries, list->count * sizeof *list->entries);
        if (is_answer) {
            end_action(client, list->code, "");
        }
    } else if (message->type == MSG_FAILURE && is_answer) {
        end_action(client, "", message->failure.why.detail);
    }
}
