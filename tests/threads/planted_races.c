/* Mistakes that the ThreadSanitizer build must report, to show that the annotations of GLib have
 * not blinded it. The argument names one; with none, there must be no report. */
#include <glib.h>
#include <stdatomic.h>

typedef struct {
    GMutex right, wrong;
    GAsyncQueue *queue;
    GString *text;
    atomic_int turn; /* relaxed, so it fixes the order of events without synchronising them */
    int value;
} Shared;

static void await_turn(Shared *shared, int turn) {
    while (atomic_load_explicit(&shared->turn, memory_order_relaxed) != turn) {
        g_thread_yield();
    }
}

static void pass_turn(Shared *shared) {
    atomic_fetch_add_explicit(&shared->turn, 1, memory_order_relaxed);
}

static void touch_shared(void *job, void *context) {
    (void)context;
    Shared *shared = job;
    g_async_queue_pop(shared->queue);
    await_turn(shared, 1);
    g_mutex_lock(&shared->right);
    shared->value++;
    g_string_append(shared->text, "job");
    g_mutex_unlock(&shared->right);
    pass_turn(shared);
}

int main(int argc, char **argv) {
    const char *mistake = argc > 1 ? argv[1] : "";
    Shared shared = {.queue = g_async_queue_new(), .text = g_string_sized_new(64)};
    GThreadPool *pool = g_thread_pool_new(touch_shared, NULL, 1, TRUE, NULL);
    shared.value++;
    g_thread_pool_push(pool, &shared, NULL);
    shared.value++;
    g_async_queue_push(shared.queue, &shared);
    if (g_str_equal(mistake, "write_after_handing_over")) {
        shared.value++;
    } else {
        GMutex *mutex = g_str_equal(mistake, "wrong_mutex") ? &shared.wrong : &shared.right;
        g_mutex_lock(mutex);
        shared.value++;
        g_mutex_unlock(mutex);
    }
    pass_turn(&shared);
    await_turn(&shared, 2);
    if (g_str_equal(mistake, "free_before_joining")) {
        g_string_free(g_steal_pointer(&shared.text), TRUE);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return shared.value == 4 ? 0 : 1;
}
