/* Verifying, encoding and decoding bots' runs on one thread, and the size of their files. */
#include "bench.h"

#include "base/array.h"
#include "bot/bot.h"
#include "files/ghost_file.h"
#include "levels/builtin.h"
#include "replay/recorder.h"
#include "sim/names.h"
#include "sim/random.h"

#include <glib.h>

enum {
    ROUNDS = 9
};

typedef struct {
    Run *run;
    Blob *file;
} Sample;

typedef struct {
    Sample *samples; /* an array */
    double ticks;
} Corpus;

static void corpus_add(Corpus *corpus, Run *run) {
    arrput(corpus->samples, ((Sample){run, ghost_file_encode(run)}));
    corpus->ticks += run->content.claim.ticks;
}

static void corpus_clear(Corpus *corpus) {
    for (size_t i = 0; i < arrlenu(corpus->samples); i++) {
        run_unref(corpus->samples[i].run);
        blob_unref(corpus->samples[i].file);
    }
    arrfree(corpus->samples);
}
DEFINE_AUTO_CLEAR(Corpus, corpus_clear)

static void decode(Sample sample) {
    run_unref(ghost_file_decode(sample.file->data, sample.file->size, NULL));
}

static void verify(Sample sample) {
    AUTO(Run) run = ghost_file_decode(sample.file->data, sample.file->size, NULL);
    g_assert_true(run_verify(run, NULL));
}

static void simulate(Sample sample) {
    g_assert_true(run_verify(sample.run, NULL));
}

static void encode(Sample sample) {
    blob_unref(ghost_file_encode(sample.run));
}

/* The median time for the whole corpus. */
static double seconds_to(void (*job)(Sample), const Corpus *corpus) {
    double seconds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_cpu_seconds();
        for (size_t i = 0; i < arrlenu(corpus->samples); i++) {
            job(corpus->samples[i]);
        }
        seconds[round] = bench_cpu_seconds() - start;
    }
    return percentile_of(seconds, ROUNDS, 0.5);
}

static void report_speed(const Corpus *corpus, const char *label, double target) {
    bench_report(corpus->ticks / seconds_to(verify, corpus) / 1e6, "M ticks/s", AT_LEAST(target),
                 "verify, decoding included: %s", label);
}

static void report_loaded_speed(const Corpus *corpus) {
    bench_report(corpus->ticks / seconds_to(simulate, corpus) / 1e6, "M ticks/s", NO_TARGET,
                 "  the same once it is loaded");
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
    for (size_t i = 0; i < arrlenu(corpus->samples); i++) {
        double size = (double)corpus->samples[i].file->size;
        unsigned count = key_changes(corpus->samples[i].run);
        changes += count;
        bytes += size;
        worst = MAX(worst, 100 * size / (100 + 1.2 * count));
    }
    double files = (double)arrlenu(corpus->samples);
    bench_report(changes / corpus->ticks * SIM_TICKS_PER_SECOND, "a second", NO_TARGET,
                 "  key changes");
    bench_report(bytes / files, "B", AT_MOST((int)(100 + 1.2 * changes / files)),
                 "  file size, mean");
    bench_report(worst, "%", AT_MOST(100),
                 "  file size, worst, against 100 B + 1.2 B a key change");
    bench_report(seconds_to(encode, corpus) / files * 1e6, "us a run", NO_TARGET, "  encode");
    bench_report(seconds_to(decode, corpus) / files * 1e6, "us a run", NO_TARGET, "  decode");
}

static void measure_climbs(SimMode mode, uint64_t seed, unsigned count, uint32_t seconds) {
    AUTO_CLEAR(Corpus) corpus = {0};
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
    AUTO_CLEAR(Corpus) corpus = {0};
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO(Course) course = course_new_builtin(level_builtin_at(i)->name);
        for (unsigned skill = 6; skill <= BOT_MAX_SKILL; skill++) {
            corpus_add(&corpus, bot_play(course, (BotStyle){skill, seed, SIM_MAX_TICKS}));
        }
    }
    report_speed(&corpus, "the built-in levels", 0);
    report_loaded_speed(&corpus);
}

/* A floor with hurdles and ledges, as dense at any length. */
static Course *obstacle_course(int32_t width_px, uint64_t random) {
    AUTO_ARRAY LevelBox *boxes = NULL;
    arrput(boxes, ((LevelBox){.kind = BOX_SOLID, 0, 0, width_px, 32}));
    arrput(boxes, ((LevelBox){.kind = BOX_GOAL, 0, 599, 1, 1}));
    for (int32_t x = 128; x + 128 < width_px; x += 128) {
        arrput(boxes, ((LevelBox){.kind = BOX_SOLID, x, 32, 32, 32}));
        arrput(boxes,
               ((LevelBox){.kind = BOX_ONEWAY, x + 32, random_between(&random, 80, 200), 64, 8}));
    }
    LevelPlan plan = {.width_px = width_px,
                      .height_px = 600,
                      .start_x_px = 32,
                      .start_y_px = 32,
                      .boxes = boxes,
                      .box_count = (uint32_t)arrlenu(boxes)};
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
    AUTO_CLEAR(Corpus) corpus = {0};
    corpus_add(&corpus, recorder_run(recorder, NULL));
    AUTO_FREE char *label = g_strdup_printf("a map of %u boxes", course->sim.level->plan.box_count);
    report_speed(&corpus, label, 0);
    report_loaded_speed(&corpus);
}

int main(void) {
    uint64_t seed = bench_seed();
    for (SimMode mode = MODE_CLASSIC; mode <= MODE_RUSH; mode++) {
        measure_climbs(mode, seed, 1000, 60);
        measure_climbs(mode, seed + 1000, 200, 600);
    }
    measure_climbs(MODE_ASCENT, seed, 200, 60); /* fewer, as its bots think for longer */
    measure_builtin_levels(seed);
    measure_map(6400, seed);
    measure_map(64000, seed);
    return 0;
}
