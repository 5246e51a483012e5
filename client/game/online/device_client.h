/* The player's devices on this server, and the codes that join them. */
#pragma once

#include "game/online/connection.h"

typedef struct {
    bool is_known; /* the list has come on this connection */
    DeviceEntry entries[PROTO_MAX_DEVICES];
    size_t count;
    int32_t recovery_day; /* see DeviceList */

    /* Of the last action. */
    bool is_waiting;
    char code[DEVICE_CODE_SIZE]; /* that it made, or "" */
    int64_t answered_us;
    char problem[PROTO_DETAIL_SIZE]; /* why it failed, or "" */
} OnlineDevices;

typedef struct DeviceClient DeviceClient;

/* From the first call, the list is fetched on each connection and kept up to date. */
const OnlineDevices *device_client_view(DeviceClient *client);
/* Takes the place of the last action, whose answer is then not shown. */
void device_client_act(DeviceClient *client, DeviceAction action);
/* Forgets the last action's code and problem. */
void device_client_dismiss(DeviceClient *client);

/* The rest is for this folder. Free it with free(). */
DeviceClient *device_client_new(const OnlineContext *online);
void device_client_disconnected(DeviceClient *client);
void device_client_receive(DeviceClient *client, const Message *message);
void device_client_update(DeviceClient *client);
