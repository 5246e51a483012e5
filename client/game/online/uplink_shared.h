/* What the two sides of an uplink share: uplink.c is the game's side, and uplink_thread.c the
 * other. */
#pragma once

#include "game/online/uplink.h"

#include <glib.h>
#include <stdatomic.h>

typedef enum {
    ORDER_AIM,
    ORDER_SEND,
    ORDER_HURRY,
    ORDER_HANG_UP,
    ORDER_QUIT
} OrderKind;

typedef struct {
    OrderKind kind;
    unsigned number; /* of the target, or of the connection */
    UplinkTarget *target;
    Blob *message;
} Order;

void order_free(Order *order);
DEFINE_AUTO(Order, order_free)

typedef struct {
    /* Never change. */
    char *folder, *server_program, *host_address;
    void (*wake)(void *context);
    void *wake_context;

    GAsyncQueue *orders, *events;
    GMainContext *sleep; /* has no sources: it is a portable way to cut a poll short */
    atomic_size_t order_bytes, event_bytes, wire_bytes; /* of messages that wait in each place */
    atomic_uint round_trip_ms;
} UplinkShared;

void *uplink_thread_main(void *shared);
