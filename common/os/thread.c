#include "os/thread.h"

#include <sys/resource.h>
#include <time.h>

int64_t thread_processor_us(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
}

void thread_lower_priority(void) {
    const int niceness = 5;
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
}

void fair_lock_take(FairLock *lock) {
    g_mutex_lock(&lock->next);
    g_mutex_lock(&lock->held);
    g_mutex_unlock(&lock->next);
}

void fair_lock_release(FairLock *lock) {
    g_mutex_unlock(&lock->held);
}

void fair_lock_clear(FairLock *lock) {
    g_mutex_clear(&lock->next);
    g_mutex_clear(&lock->held);
}
