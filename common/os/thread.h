/* What threads need beyond GLib: their share of the processor, and taking turns. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The processor time that the calling thread has used. */
int64_t thread_processor_us(void);
/* From now on it gives way to the other threads. */
void thread_lower_priority(void);

/* A lock that a busy thread cannot keep from another by taking it again at once. Zeroed, it is
 * free. */
typedef struct {
    GMutex next, held;
} FairLock;

void fair_lock_take(FairLock *lock);
void fair_lock_release(FairLock *lock);
void fair_lock_clear(FairLock *lock);
