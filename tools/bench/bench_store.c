/* The store alone, holding 1,000,000 runs: starting, pages, ghosts and durable submissions. */
#include "bench.h"
#include "files/course_open.h"
#include "fill.h"

#include "bot/bot.h"
#include "likeness/copy_index.h"
#include "os/file.h"
#include "sim/random.h"

enum {
    READS = 2000,
    PAGE_ROWS = 50,
    SUBMISSIONS = 40000,
    PER_MILLISECOND = 8,
    COURSES = 20
};

static uint32_t any_player(uint64_t *random) {
    return (uint32_t)random_between(random, 0, (int32_t)fill_players() - 1);
}

static void read_page(StoreReader *reader, const char *board, uint32_t offset, StoreRow *first) {
    AUTO_CLEAR(StorePage) page = {0};
    StorePageQuery query = {.board = board, .offset = offset, .limit = PAGE_ROWS};
    g_assert_true(store_page(reader, &query, &page, NULL) && page.total == fill_players());
    *first = g_array_index(page.rows, StoreRow, 0);
}

static void report_since(const char *what, double start, double count, double target_us) {
    bench_report((bench_cpu_seconds() - start) / count * 1e6, "us", AT_MOST(target_us), "%s", what);
}

static void measure_reads(StoreReader *reader, const char *board, uint64_t *random) {
    AUTO_FREE StoreRow *rows = g_new(StoreRow, READS);
    double start = bench_cpu_seconds();
    for (int i = 0; i < READS; i++) {
        read_page(reader, board, any_player(random), &rows[i]);
    }
    report_since("store: a page of 50 rows with names, anywhere", start, READS, 1000);

    start = bench_cpu_seconds();
    for (int i = 0; i < READS; i++) {
        run_unref(store_ghost(reader, &rows[i].run, NULL));
    }
    report_since("store: a ghost", start, READS, 0);

    start = bench_cpu_seconds();
    for (int i = 0; i < READS; i++) {
        g_array_unref(store_search(reader, board, rows[i].player, PAGE_ROWS, NULL));
    }
    report_since("store: a search by name", start, READS, 0);
}

static void count_stored(void *data) {
    g_assert_true(((StoreSubmission *)data)->status == STORE_STORED);
}

/* At the target's pace, so that batches are no larger than they would be. */
static void measure_submissions(Store *store, uint64_t *random) {
    Run *runs[COURSES];
    for (int i = 0; i < COURSES; i++) {
        AUTO(Course) course = course_new_climb(MODE_RUSH, random_next(random));
        runs[i] = bot_play(course, (BotStyle){8, 0, 60 * SIM_TICKS_PER_SECOND});
    }
    AUTO_FREE StoreSubmission *submissions = g_new(StoreSubmission, SUBMISSIONS);
    for (uint32_t i = 0; i < SUBMISSIONS; i++) {
        Run *run = runs[i % COURSES];
        submissions[i] =
            (StoreSubmission){.run = run,
                              .fingerprint = fill_fingerprint(run, random_next(random)),
                              .may_start_board = true};
        /* A prime stride gives each a different player, far from the last. */
        fill_key((uint32_t)((uint64_t)i * 611953 % fill_players()), &submissions[i].key);
        g_strlcpy(submissions[i].results[STORE_OPEN].board, run->course->id, COURSE_NAME_SIZE);
    }
    double start = bench_cpu_seconds();
    double wall_start = bench_wall_seconds();
    for (int posted = 0; posted < SUBMISSIONS; g_usleep(1000)) {
        double due = MIN((bench_wall_seconds() - wall_start) * 1000 * PER_MILLISECOND, SUBMISSIONS);
        while (posted < due &&
               store_submit(store, &submissions[posted], count_stored, &submissions[posted])) {
            posted++;
        }
        store_dispatch(store);
    }
    store_drain(store);
    report_since("store: a durable submission, at 8,000 a second", start, SUBMISSIONS, 0);
    for (int i = 0; i < SUBMISSIONS; i++) {
        blob_unref(submissions[i].fingerprint);
    }
    for (int i = 0; i < COURSES; i++) {
        run_unref(runs[i]);
    }
}

static Store *measure_start(const char *folder, CopyIndex *copies, const char *how,
                            double target_seconds) {
    double start = bench_cpu_seconds();
    Store *store = store_open(folder, &(StoreOptions){.copies = copies}, NULL);
    fill_load_ranks(store, fill_players());
    bench_report(bench_cpu_seconds() - start, "s", AT_MOST(target_seconds),
                 "start %s: open, fingerprints, first rank", how);
    return store;
}

static void measure_uncached_start(const char *folder) {
    AUTO_FREE char *cache = g_build_filename(folder, STORE_CACHE_NAME, NULL);
    file_remove_tree(cache);
    AUTO(CopyIndex) copies = copy_index_new(0);
    Store *store = measure_start(folder, copies, "with no cache", 0);
    double start = bench_cpu_seconds();
    store_close(store);
    bench_report(bench_cpu_seconds() - start, "s", NO_TARGET, "stop, saving the cache");
}

static void measure(const char *folder, uint64_t random) {
    AUTO(CopyIndex) copies = copy_index_new(0);
    AUTO(Store) store = measure_start(folder, copies, "with the full board", 1);
    AUTO(StoreReader) reader = store_reader_new(store, NULL);
    AUTO(Course) course = course_open(FILL_COURSE, NULL, NULL, NULL);
    measure_reads(reader, course->id, &random);
    measure_submissions(store, &random);
}

int main(void) {
    uint64_t seed = bench_seed();
    char *folder = fill_new();
    measure(folder, seed);
    measure_uncached_start(folder);
    bench_scratch_free(folder);
    return 0;
}
