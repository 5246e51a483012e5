/* Carries events from the desktop's threads to the game's. Any thread may push and hold a
 * reference. The other calls are for the game's thread. */
#pragma once

#include "game/platform.h"

typedef struct EventQueue EventQueue;

/* `wake` is called on the pushing thread, when the queue stops being empty. It may be NULL. */
EventQueue *event_queue_new(void (*wake)(void));
/* From now on, it wakes nobody. */
void event_queue_close(EventQueue *queue);
bool event_queue_is_closed(EventQueue *queue);
EventQueue *event_queue_ref(EventQueue *queue);
void event_queue_unref(EventQueue *queue);

/* Takes over what the event points to. */
void event_queue_push(EventQueue *queue, PlatformEvent event);
/* The same for an event of a link, which is dropped once a later link has begun. False if the game
 * is so far behind that the link should end. */
bool event_queue_push_link(EventQueue *queue, unsigned link, PlatformEvent event);

unsigned event_queue_begin_link(EventQueue *queue);
TaskId event_queue_begin_task(EventQueue *queue);
/* As GamePlatform.next_event. */
const PlatformEvent *event_queue_next(EventQueue *queue);
