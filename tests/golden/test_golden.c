/* Recorded runs that pin the rules. If one stops verifying, stored runs have too: undo the change,
 * or make it a new row of the rules table. tests/e2e/test_determinism.py takes the same runs to
 * other compilers and processors. */

#include "files/ghost_file.h"
#include "os/file.h"
#include "replay/playback.h"
#include "sim/random.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>

/* A bit for each value that some run has shown. */
typedef struct {
    unsigned modes, movements, ends, events, platforms, poses;
    unsigned level_boxes, tower_boxes; /* kinds that acted on a body under rules 2 */
} Coverage;

static unsigned kinds_met(const SimState *state, const SimCourse *course, const SimEvents *events) {
    unsigned kinds = state->body.wind != 0 || state->body.in_updraft ? 1U << BOX_WIND : 0;
    for (SimEvent event = 0; event < EVENT_COUNT; event++) {
        if (sim_happened(events, event) && events->subjects[event] != SIM_NO_SUBJECT) {
            kinds |= 1U << sim_box(course, events->subjects[event]).kind;
        }
    }
    return kinds;
}

static void cover(Coverage *seen, const Run *run) {
    const SimCourse *course = &run->course->sim;
    Playback playback;
    playback_start(&playback, course, run->content.inputs);
    const SimState *state = &playback.state;
    for (SimEvents events; playback_step(&playback, &events);) {
        seen->events |= events.happened;
        seen->poses |= 1U << sim_pose(state, course);
        if (course->rules->extended) {
            *(course->level ? &seen->level_boxes : &seen->tower_boxes) |=
                kinds_met(state, course, &events);
        } else if (!course->level && sim_happened(&events, EVENT_LAND)) {
            seen->platforms |=
                1U << climb_platform(&state->climb, events.subjects[EVENT_LAND])->kind;
        }
    }
    seen->modes |= 1U << course->mode;
    seen->movements |= 1U << (sim_movement(course) - course->rules->movements);
    seen->ends |= 1U << state->end;
}

static Run *load(const char *name) {
    AUTO(Error) error = NULL;
    AUTO_FREE char *path = g_build_filename(TESTS_DIR, "golden", "runs", name, NULL);
    AUTO(Blob) file = file_read(path, GHOST_FILE_MAX_SIZE, &error);
    assert_no_error(error);
    Run *run = ghost_file_decode(file->data, file->size, &error);
    assert_no_error(error);
    run_verify(run, &error);
    assert_no_error(error);
    return run;
}

static void golden_runs_keep_their_hashes_and_cover_the_whole_game(void **unused G_GNUC_UNUSED) {
    AUTO_FREE char *list = NULL;
    assert_true(g_file_get_contents(TESTS_DIR "/golden/hashes.txt", &list, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(list), "\n", -1);
    Coverage seen = {0};
    for (char **line = lines; *line; line++) {
        AUTO(Run) run = load(strchr(*line, ' ') + 1);
        assert_int_equal(run->content.claim.hash, g_ascii_strtoull(*line, NULL, 16));
        cover(&seen, run);
    }
    assert_int_equal(seen.modes, (1U << MODE_COUNT) - 1);
    assert_int_equal(seen.movements, (1U << MOVEMENT_COUNT) - 1);
    assert_int_equal(seen.ends, (1U << END_COUNT) - 1);
    assert_int_equal(seen.events, (1U << EVENT_COUNT) - 1);
    assert_int_equal(seen.platforms, (1U << PLATFORM_KIND_COUNT) - 1);
    unsigned added = (1U << BOX_KIND_COUNT) - (1U << BOX_HAZARD);
    assert_int_equal(seen.level_boxes & added, added);
    assert_int_equal(seen.tower_boxes & added, added & ~(1U << BOX_CHECKPOINT));
    assert_int_equal(seen.poses, (1U << POSE_COUNT) - 1);
}

/* No run touches every box, so this pins what the first seeds stack, which takes in every piece. */
static void the_towers_of_ascent_keep_every_box(void **unused G_GNUC_UNUSED) {
    uint64_t digest = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        SimCourse course = {.rules = rules_find(2), .mode = MODE_ASCENT, .seed = seed};
        for (uint32_t id = 0; id < 100 * PIECE_MAX_BOXES; id++) {
            Placement placement = ascent_placement(&course, id / PIECE_MAX_BOXES);
            if (placement_has(&placement, id % PIECE_MAX_BOXES)) {
                LevelBox box = sim_box(&course, id);
                const int64_t fields[] = {id,           box.kind,      box.x_px,    box.y_px,
                                          box.width_px, box.height_px, box.heading, box.travel_px};
                for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
                    digest = random_scramble(digest + (uint64_t)fields[i]);
                }
            }
        }
    }
    assert_int_equal(digest, 0x3780e144aa2df4b9U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golden_runs_keep_their_hashes_and_cover_the_whole_game),
        cmocka_unit_test(the_towers_of_ascent_keep_every_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
