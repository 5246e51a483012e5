#include "game/online/uplink_shared.h"

struct Uplink {
    UplinkShared shared;
    GThread *thread;
    unsigned target, connection;
};

void order_free(Order *order) {
    free(order->target);
    blob_unref(order->message);
    free(order);
}

void uplink_event_free(UplinkEvent *event) {
    free(event->problem);
    blob_unref(event->message);
    free(event);
}

static void give(Uplink *uplink, Order order) {
    g_async_queue_push(uplink->shared.orders, memory_copy(&order, sizeof order));
    g_main_context_wakeup(uplink->shared.sleep);
}

Uplink *uplink_new(const OnlineConfig *config) {
    Uplink *uplink = memory_new(Uplink, 1);
    UplinkShared *shared = &uplink->shared;
    shared->folder = text_copy(config->folder);
    shared->server_program = text_copy(config->server_program);
    shared->host_address = text_copy(config->host_address ? config->host_address : "0.0.0.0");
    shared->wake = config->wake;
    shared->wake_context = config->wake_context;
    shared->orders = g_async_queue_new_full((GDestroyNotify)order_free);
    shared->events = g_async_queue_new_full((GDestroyNotify)uplink_event_free);
    shared->sleep = g_main_context_new();
    uplink->thread = g_thread_new("uplink", uplink_thread_main, shared);
    return uplink;
}

void uplink_aim(Uplink *uplink, const UplinkTarget *target) {
    give(uplink, (Order){.kind = ORDER_AIM,
                         .number = ++uplink->target,
                         .target = memory_copy(target, sizeof *target)});
}

void uplink_hurry(Uplink *uplink) {
    give(uplink, (Order){.kind = ORDER_HURRY});
}

void uplink_hang_up(Uplink *uplink) {
    give(uplink, (Order){.kind = ORDER_HANG_UP, .number = uplink->connection});
}

UplinkEvent *uplink_next_event(Uplink *uplink) {
    for (UplinkEvent *event; (event = g_async_queue_try_pop(uplink->shared.events));) {
        if (event->message) {
            uplink->shared.event_bytes -= sizeof *event + event->message->size;
        }
        if (event->target == uplink->target) {
            uplink->connection = event->connection;
            return event;
        }
        uplink_event_free(event);
    }
    return NULL;
}

static void send_message(void *context, const uint8_t *data, size_t size) {
    Uplink *uplink = context;
    uplink->shared.order_bytes += size;
    give(uplink, (Order){.kind = ORDER_SEND,
                         .number = uplink->connection,
                         .message = blob_copy(data, size)});
}

static size_t backlog(void *context) {
    const Uplink *uplink = context;
    return uplink->shared.order_bytes + uplink->shared.wire_bytes;
}

Link uplink_link(Uplink *uplink) {
    return (Link){.context = uplink, .send = send_message, .backlog = backlog};
}

unsigned uplink_round_trip_ms(const Uplink *uplink) {
    return uplink->shared.round_trip_ms;
}

void uplink_free(Uplink *uplink) {
    UplinkShared *shared = &uplink->shared;
    give(uplink, (Order){.kind = ORDER_QUIT});
    g_thread_join(uplink->thread);
    g_async_queue_unref(shared->orders);
    g_async_queue_unref(shared->events);
    g_main_context_unref(shared->sleep);
    free(shared->folder);
    free(shared->server_program);
    free(shared->host_address);
    free(uplink);
}
