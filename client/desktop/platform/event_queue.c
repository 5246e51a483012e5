#include "desktop/platform/event_queue.h"

#include <glib.h>

enum {
    MAX_LINK_BYTES = 64 << 20 /* far above all that the game can have asked for */
};

typedef struct {
    PlatformEvent event;
    unsigned link; /* or 0 */
} QueuedEvent;

struct EventQueue {
    GMutex mutex; /* guards the next four */
    GQueue waiting;
    size_t link_bytes;
    void (*wake)(void);
    bool closed;

    QueuedEvent *taken;
    unsigned link;
    TaskId last_task;
};

static void queued_event_free(void *data) {
    platform_event_clear(&((QueuedEvent *)data)->event);
    free(data);
}

static size_t link_bytes_of(const QueuedEvent *queued) {
    return queued->link && queued->event.blob ? sizeof *queued + queued->event.blob->size : 0;
}

EventQueue *event_queue_new(void (*wake)(void)) {
    EventQueue *queue = g_atomic_rc_box_new0(EventQueue);
    g_mutex_init(&queue->mutex);
    queue->wake = wake;
    return queue;
}

void event_queue_close(EventQueue *queue) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->mutex);
    queue->wake = NULL;
    queue->closed = true;
}

bool event_queue_is_closed(EventQueue *queue) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->mutex);
    return queue->closed;
}

EventQueue *event_queue_ref(EventQueue *queue) {
    return g_atomic_rc_box_acquire(queue);
}

static void clear(void *data) {
    EventQueue *queue = data;
    RELEASE(queue->taken, queued_event_free);
    g_queue_clear_full(&queue->waiting, queued_event_free);
    g_mutex_clear(&queue->mutex);
}

void event_queue_unref(EventQueue *queue) {
    g_atomic_rc_box_release_full(queue, clear);
}

bool event_queue_push_link(EventQueue *queue, unsigned link, PlatformEvent event) {
    QueuedEvent *queued = memory_copy(&(QueuedEvent){event, link}, sizeof *queued);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->mutex);
    queue->link_bytes += link_bytes_of(queued);
    g_queue_push_tail(&queue->waiting, queued);
    if (queue->wake && queue->waiting.length == 1) {
        queue->wake();
    }
    return queue->link_bytes <= MAX_LINK_BYTES;
}

void event_queue_push(EventQueue *queue, PlatformEvent event) {
    event_queue_push_link(queue, 0, event);
}

unsigned event_queue_begin_link(EventQueue *queue) {
    return ++queue->link;
}

TaskId event_queue_begin_task(EventQueue *queue) {
    return ++queue->last_task;
}

const PlatformEvent *event_queue_next(EventQueue *queue) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->mutex);
    do {
        RELEASE(queue->taken, queued_event_free);
        queue->taken = g_queue_pop_head(&queue->waiting);
        if (!queue->taken) {
            return NULL;
        }
        queue->link_bytes -= link_bytes_of(queue->taken);
    } while (queue->taken->link != 0 && queue->taken->link != queue->link);
    return &queue->taken->event;
}
