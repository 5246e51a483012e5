#include "game/app/medals.h"

#include "game/profile/library.h"

struct MedalCase {
    Worker *bots;
    GHashTable *shelves; /* course id -> Shelf */
    int closing;         /* atomic: nobody is left to see the medals still queued */
};

typedef struct {
    const MedalCase *medal_case;
    Course *course;
    Medals medals; /* the worker's until they are ready */
    bool ready;
} Shelf;

static void shelf_free(void *data) {
    Shelf *shelf = data;
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        RELEASE(shelf->medals.runs[medal], run_unref);
    }
    course_unref(shelf->course);
    free(shelf);
}

static void play_bots(void *data) {
    Shelf *shelf = data;
    if (!g_atomic_int_get(&shelf->medal_case->closing)) {
        bot_play_medals(shelf->course, shelf->medals.runs);
    }
}

static void mark_ready(void *shelf) {
    ((Shelf *)shelf)->ready = true;
}

MedalCase *medal_case_new(void) {
    MedalCase *medal_case = memory_new(MedalCase, 1);
    medal_case->bots = worker_new();
    medal_case->shelves = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, shelf_free);
    return medal_case;
}

const Medals *medal_case_find(MedalCase *medal_case, Course *course) {
    Shelf *shelf = g_hash_table_lookup(medal_case->shelves, course->id);
    if (!shelf) {
        shelf = memory_new(Shelf, 1);
        *shelf = (Shelf){.medal_case = medal_case, .course = course_ref(course)};
        g_hash_table_insert(medal_case->shelves, course->id, shelf);
        worker_add(medal_case->bots, play_bots, mark_ready, shelf);
    }
    return shelf->ready ? &shelf->medals : NULL;
}

bool medal_case_update(MedalCase *medal_case) {
    return worker_poll(medal_case->bots);
}

bool medal_case_is_busy(const MedalCase *medal_case) {
    return worker_is_busy(medal_case->bots);
}

static void *finish_and_free(void *data) {
    MedalCase *medal_case = data;
    worker_free(medal_case->bots);
    g_hash_table_unref(medal_case->shelves);
    free(medal_case);
    return NULL;
}

/* A search of a huge level can take many seconds, and must not hold up quitting. */
void medal_case_free(MedalCase *medal_case) {
    g_atomic_int_set(&medal_case->closing, true);
    if (medal_case_is_busy(medal_case)) {
        g_thread_unref(g_thread_new("medals", finish_and_free, medal_case));
    } else {
        finish_and_free(medal_case);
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
