#include "game/race/medals.h"

#include "game/profile/library.h"

struct MedalCache {
    Worker *bots;
    GHashTable *jobs; /* course id -> MedalJob */
    int closing;      /* atomic: nobody is left to see the medals still queued */
};

typedef struct {
    const MedalCache *cache;
    Course *course;
    Medals medals; /* the worker's until they are ready */
    bool ready;
} MedalJob;

static void job_free(void *data) {
    MedalJob *job = data;
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        RELEASE(job->medals.runs[medal], run_unref);
    }
    course_unref(job->course);
    free(job);
}

static void play_bots(void *data) {
    MedalJob *job = data;
    if (!g_atomic_int_get(&job->cache->closing)) {
        bot_play_medals(job->course, job->medals.runs);
    }
}

static void mark_ready(void *job) {
    ((MedalJob *)job)->ready = true;
}

MedalCache *medal_cache_new(void) {
    MedalCache *cache = memory_new(MedalCache, 1);
    cache->bots = worker_new();
    cache->jobs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, job_free);
    return cache;
}

const Medals *medal_cache_find(MedalCache *cache, Course *course) {
    MedalJob *job = g_hash_table_lookup(cache->jobs, course->id);
    if (!job) {
        job = memory_new(MedalJob, 1);
        *job = (MedalJob){.cache = cache, .course = course_ref(course)};
        g_hash_table_insert(cache->jobs, course->id, job);
        worker_add(cache->bots, play_bots, mark_ready, job);
    }
    return job->ready ? &job->medals : NULL;
}

bool medal_cache_update(MedalCache *cache) {
    return worker_poll(cache->bots);
}

bool medal_cache_is_busy(const MedalCache *cache) {
    return worker_is_busy(cache->bots);
}

static void *finish_and_free(void *data) {
    MedalCache *cache = data;
    worker_free(cache->bots);
    g_hash_table_unref(cache->jobs);
    free(cache);
    return NULL;
}

/* A search of a huge level can take many seconds, and must not hold up quitting. */
void medal_cache_free(MedalCache *cache) {
    g_atomic_int_set(&cache->closing, true);
    if (medal_cache_is_busy(cache)) {
        g_thread_unref(g_thread_new("medals", finish_and_free, cache));
    } else {
        finish_and_free(cache);
    }
}

unsigned medals_earned(const Medals *medals, const Run *run) {
    unsigned earned = 0;
    while (medals && run && result_is_ranked(&run->content.claim, run->course->sim.mode) &&
           earned < MEDAL_COUNT && !run_beats(medals->runs[earned], run)) {
        earned++;
    }
    return earned;
}

Icon medals_icon(unsigned earned) {
    return (Icon)(ICON_NO_MEDAL + earned);
}

const char *medal_title(Medal medal) {
    static const char *const titles[MEDAL_COUNT] = {"Bronze", "Silver", "Gold"};
    return titles[medal];
}
