/* Verifying, encoding and decoding bots' runs on one thread, and the size of their files. */
#include "base/macros.h"
#include "bench.h"
#include "levels/builtin.h"

#include "bot/bot.h"
#include "files/ghost_file.h"
#include "replay/recorder.h"
#include "sim/names.h"
#include "sim/random.h"

#include <glib.h>

enum {
    ROUNDS = 9
};

typedef struct {
    GPtrArray *runs, *files;
    double ticks;
} Corpus;

static Corpus corpus_new(void) {
    return (Corpus){.runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref),
                    .files = g_ptr_array_new_with_free_func((GDestroyNotify)blob_unref)};
}

static void corpus_add(Corpus *corpus, Run *run) {
    g_ptr_array_add(corpus->runs, run);
    g_ptr_array_add(corpus->files, ghost_file_encode(run));
    corpus->ticks += run->content.claim.ticks;
}

static void corpus_clear(Corpus *corpus) {
    g_ptr_array_unref(corpus->runs);
    g_ptr_array_unref(corpus->files);
}
DEFINE_AUTO_CLEAR(Corpus, corpus_clear)

static Run *decode_one(const Corpus *corpus, guint index) {
    Blob *file = corpus->files->pdata[index];
    return ghost_file_decode(file->data, file->size, NULL);
}

static void decode(const Corpus *corpus, guint index) {
    run_unref(decode_one(corpus, index));
}

static void verify(const Corpus *corpus, guint index) {
    AUTO(Run) run = decode_one(corpus, index);
    g_assert_true(run_verify(run, NULL));
}

static void simulate(const Corpus *corpus, guint index) {
    g_assert_true(run_verify(corpus->runs->pdata[index], NULL));
}

static void encode(const Corpus *corpus, guint index) {
    blob_unref(ghost_file_encode(corpus->runs->pdata[index]));
}

/* The median time for the whole corpus. */
static double seconds_to(void (*job)(const Corpus *, guint), const Corpus *corpus) {
    double seconds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_cpu_seconds();
        for (guint i = 0; i < corpus->runs->len; i++) {
            job(corpus, i);
        }
        seconds[round] = bench_cpu_seconds() - start;
    }
    return bench_percentile(seconds, ROUNDS, 0.5);
}

static void report_speed(const Corpus *corpus, const char *label, double target) {
    AUTO_FREE char *what = g_strdup_printf("verify, decoding included: %s", label);
    bench_report(what, corpus->ticks / seconds_to(verify, corpus) / 1e6, "M ticks/s",
                 BENCH_AT_LEAST, target);
}

static unsigned key_changes(const Run *run) {
    unsigned changes = 0;
    SimKeys keys = KEYS_NONE;
    for (Inputs rest = run->content.inputs; inputs_take(&rest, &keys) > 0;) {
        changes++;
    }
    return changes;
}

static void report_files(const Corpus *corpus) {
    double changes = 0;
    double bytes = 0;
    double worst = 0;
    for (guint i = 0; i < corpus->runs->len; i++) {
        double size = (double)((Blob *)corpus->files->pdata[i])->size;
        unsigned count = key_changes(corpus->runs->pdata[i]);
        changes += count;
        bytes += size;
        worst = MAX(worst, 100 * size / (100 + 1.2 * count));
    }
    double files = corpus->runs->len;
    bench_report("  key changes", changes / corpus->ticks * SIM_TICKS_PER_SECOND, "a second",
                 BENCH_AT_MOST, 0);
    bench_report("  file size, mean", bytes / files, "B", BENCH_AT_MOST,
                 (int)(100 + 1.2 * changes / files));
    bench_report("  file size, worst, against 100 B + 1.2 B a key change", worst, "%",
                 BENCH_AT_MOST, 100);
    bench_report("  encode", seconds_to(encode, corpus) / files * 1e6, "us a run", BENCH_AT_MOST,
                 0);
    bench_report("  decode", seconds_to(decode, corpus) / files * 1e6, "us a run", BENCH_AT_MOST,
                 0);
}

static void measure_climbs(SimMode mode, uint64_t seed, unsigned count, uint32_t seconds) {
    AUTO_CLEAR(Corpus) corpus = corpus_new();
    for (unsigned i = 0; i < count; i++) {
        AUTO(Course) course = course_new_climb(mode, seed + i);
        corpus_add(&corpus,
                   bot_play(course, (BotStyle){7 + i % 4, i, seconds * SIM_TICKS_PER_SECOND}));
    }
    AUTO_FREE char *label =
        g_strdup_printf("%s, %u runs of up to %u s", sim_mode_names[mode], count, seconds);
    report_speed(&corpus, label, 60);
    report_files(&corpus);
}

static void measure_builtin_levels(uint64_t seed) {
    AUTO_CLEAR(Corpus) corpus = corpus_new();
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO(Course) course = course_new_builtin(level_builtin_at(i)->name);
        for (unsigned skill = 6; skill <= BOT_MAX_SKILL; skill++) {
            corpus_add(&corpus, bot_play(course, (BotStyle){skill, seed, SIM_MAX_TICKS}));
        }
    }
    report_speed(&corpus, "the built-in levels", 0);
}

/* A floor with hurdles and ledges, as dense at any length. */
static Course *obstacle_course(int32_t width_px, uint64_t random) {
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LevelBox));
    LevelBox ends[] = {{BOX_SOLID, 0, 0, width_px, 32}, {BOX_GOAL, 0, 599, 1, 1}};
    g_array_append_vals(boxes, ends, COUNT_OF(ends));
    for (int32_t x = 128; x + 128 < width_px; x += 128) {
        LevelBox more[] = {{BOX_SOLID, x, 32, 32, 32},
                           {BOX_ONEWAY, x + 32, random_between(&random, 80, 200), 64, 8}};
        g_array_append_vals(boxes, more, COUNT_OF(more));
    }
    LevelPlan plan = {.width_px = width_px,
                      .height_px = 600,
                      .start_x_px = 32,
                      .start_y_px = 32,
                      .boxes = (const LevelBox *)(void *)boxes->data,
                      .box_count = boxes->len};
    return course_new_level("hurdles", &plan, RULES_FIRST_FIT, NULL);
}

/* Hops from end to end and back, for an hour. */
static void measure_map(int32_t width_px, uint64_t random) {
    AUTO(Course) course = obstacle_course(width_px, random);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    const SimState *state = recorder_state(recorder);
    for (SimKeys way = KEYS_RIGHT; state->tick < 3600 * SIM_TICKS_PER_SECOND;) {
        way = state->body.x < SIM_PX(64)              ? KEYS_RIGHT
              : state->body.x > SIM_PX(width_px - 64) ? KEYS_LEFT
                                                      : way;
        recorder_hold(recorder, way | KEYS_JUMP, (uint32_t)random_between(&random, 4, 12), NULL);
        recorder_hold(recorder, way, (uint32_t)random_between(&random, 4, 30), NULL);
    }
    AUTO_CLEAR(Corpus) corpus = corpus_new();
    corpus_add(&corpus, recorder_run(recorder, NULL));
    AUTO_FREE char *label = g_strdup_printf("a map of %u boxes", course->sim.level->plan.box_count);
    report_speed(&corpus, label, 0);
    bench_report("  the same once it is loaded", corpus.ticks / seconds_to(simulate, &corpus) / 1e6,
                 "M ticks/s", BENCH_AT_LEAST, 0);
}

int main(void) {
    uint64_t seed = bench_seed();
    for (SimMode mode = MODE_CLASSIC; mode <= MODE_RUSH; mode++) {
        measure_climbs(mode, seed, 1000, 60);
        measure_climbs(mode, seed + 1000, 200, 600);
    }
    measure_builtin_levels(seed);
    measure_map(6400, seed);
    measure_map(64000, seed);
    return 0;
}
