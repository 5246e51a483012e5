/* Input logs that start from a state, or that build a tower of their own. */
#include "logs.h"

#include "inspect/run_file.h"

#include <glib.h>
#include <string.h>

#define RUSH "course rush:1\n"
#define ASCENT "course ascent:1\n"

static Clip *read_clip(const char *text) {
    AUTO(Error) error = NULL;
    Clip *clip = logs_try(text, NULL, &error);
    assert_no_error(error);
    return clip;
}

static void assert_cut_ends_alike(const Clip *whole, uint32_t tick) {
    AUTO(Error) error = NULL;
    AUTO(Clip) rest = clip_from_tick(whole, tick, &error);
    assert_no_error(error);
    AUTO(Blob) text = input_log_write_clip(rest);
    AUTO(Clip) typed = read_clip((const char *)text->data);
    RunResult result = clip_result(typed);
    if (typed->start.tick != tick || !result_equal(&result, &whole->run->content.claim)) {
        fail_msg("%s departs when it is cut at tick %u", whole->course->name, tick);
    }
}

/* Between them, the golden runs have every mode, movement and event. */
static void a_run_that_is_cut_at_any_tick_ends_as_before(void **unused G_GNUC_UNUSED) {
    const char *folder = TESTS_DIR "/golden/runs";
    g_autoptr(GDir) runs = g_dir_open(folder, 0, NULL);
    unsigned cuts = 0;
    for (const char *name; (name = g_dir_read_name(runs));) {
        AUTO_FREE char *path = g_build_filename(folder, name, NULL);
        AUTO(Clip) whole = run_file_load_clip(path, NULL, NULL);
        uint32_t ticks = whole->run->content.claim.ticks;
        uint32_t step = ticks / (ticks == SIM_MAX_TICKS ? 2 : 300) + 1;
        for (uint32_t tick = 1; tick < ticks; tick += step, cuts++) {
            assert_cut_ends_alike(whole, tick);
        }
    }
    assert_true(cuts > 2000);
}

static void skipping_moments_leads_where_reading_them_does(void **unused G_GNUC_UNUSED) {
    AUTO(Clip) clip = read_clip(RUSH "7 right\n40 left jump\n1 none\n30 jump\n");
    Moments read;
    clip_moments(clip, &read, false);
    for (uint32_t count = 0; count <= 80; count++) {
        Moments skipped;
        clip_moments(clip, &skipped, false);
        moments_skip(&skipped, count);
        const Moment *expected = moments_next(&read);
        const Moment *found = moments_next(&skipped);
        assert_int_equal(found != NULL, count <= 78);
        if (found) {
            assert_int_equal(found->keys, expected->keys);
            assert_int_equal(found->events.happened, expected->events.happened);
            assert_int_equal(sim_hash(&found->state, &clip->sim),
                             sim_hash(&expected->state, &clip->sim));
        }
    }
}

static void a_state_needs_only_what_differs(void **unused G_GNUC_UNUSED) {
    AUTO(Clip) clip = read_clip(RUSH "platform solid 0 0 800\nplatform moving 100 900 64 30 0\n"
                                     "STATE Tick = 60, platform=1\n");
    const SimState *start = &clip->start;
    assert_int_equal(start->body.x, SIM_PX(100 + 30 + 16));
    assert_int_equal(start->body.y, SIM_PX(900));
    assert_true(start->body.on_ground && start->body.jumps_left == 2);
    assert_int_equal(start->height_px, 900);
    assert_int_equal(start->climb.camera_y, SIM_PX(900 + 16 - 100));
    assert_int_equal(start->climb.tide_y, start->climb.camera_y - SIM_PX(300 + 100));

    AUTO(Clip) aloft = read_clip(ASCENT "state y=30 vy=-386.667\n");
    assert_true(!aloft->start.body.on_ground && aloft->start.body.jumps_left == 1);
    assert_int_equal(aloft->start.body.vy, -5800);
}

static void every_kind_of_platform_and_box_is_written_back(void **unused G_GNUC_UNUSED) {
    const char *const texts[] = {
        RUSH "rules 1\nplatform solid 0 0 800\nplatform oneway 10 80 90\n"
             "platform moving 100 160 64 48 255\nplatform crumbling 300 160 40\n"
             "platform spring 500 240 40\nstate tick=9 x=10.500 touched=3@4\n5 left jump\n",
        ASCENT "rules 2\nbox solid 0 -20 800 20\nbox oneway 0 90 50 10\nbox hazard 60 0 20 20\n"
               "box spring 100 90 50 10\nbox crumbling 200 90 50 10\n"
               "box moving 400 90 50 10 left 90\nbox booster 500 90 50 10 right\n"
               "box ice 600 90 50 10\nbox wind 0 400 50 220 up\nbox orb 700 400 20 20\n9 none\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AUTO(Clip) clip = read_clip(texts[i]);
        AUTO(Blob) text = input_log_write_clip(clip);
        assert_string_equal((const char *)text->data, texts[i]);
    }
}

static void such_a_log_never_becomes_a_run(void **unused G_GNUC_UNUSED) {
    const char *const texts[] = {RUSH "state platform=500\n1 none\n",
                                 RUSH "platform spring 0 9000 800\n1 none\n",
                                 ASCENT "box spring 0 -20 800 20\n1 none\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AUTO(Error) error = NULL;
        assert_null(input_log_read(texts[i], strlen(texts[i]), (LogSource){.name = "log"}, &error));
        assert_error(&error, ERROR_USAGE, "log: a log with a state or a tower of its own");
    }
}

static void a_state_or_tower_that_cannot_be_is_refused_with_its_line(void **unused G_GNUC_UNUSED) {
    const char *const cases[][2] = {
        {RUSH "state\n", "log:2: expected tick, platform, x, y, "},
        {RUSH "state x=163,333\n", "found '333'"},
        {RUSH "state x\n", "log:2: expected `x` as a number from 0 to 65536"},
        {RUSH "state tick=1.5\n", "with no decimals, found '1.5'"},
        {RUSH "state facing=up\n", "expected right or left"},
        {RUSH "state combo=2\n", "expected no `combo`, as this course has none"},
        {RUSH "state x=1 x=300\n", "expected x=300, which follows from the rest of the state"},
        {RUSH "state platform=0 y=5\n", "expected y=0, which"},
        {RUSH "state vy=400\n", "expected vy=0, which"},
        {RUSH "state y=900 tide_y=0\n", "expected tide_y=416, which"},
        {RUSH "state y=-10\n\n1 none\n",
         "log:2: the starting state breaks an invariant, inside_solid"},
        {RUSH "state x=10\n", "floating"},
        {RUSH "state x=790 y=9\n", "outside_world"},
        {RUSH "state vx=201\n", "too_fast"},
        {RUSH "state peak_y=5000 y=9\n", "missed_end"},
        {RUSH "state tick=5 touched=0\n", "expected a crumbling platform in view"},
        {RUSH "1 none\nstate tick=5\n", "log:3: expected `state` before the first keys"},
        {ROOM "state platform=2\n", "there is no box 2"},
        {ROOM "state platform=1\n", "found box 1: goal"},
        {ROOM "state touched=0\n", "expected a new pick-up"},
        {ASCENT "state vx=801\n", "speeds that play can reach"},
        {ASCENT "state y=50 wind=160\n", "only inside such a wind"},
        {ROOM "state y=-33\n", "above the pit"},
        {ROOM "state y=131073\n", "at most 131072 in a level"},
        {ASCENT "state platform=31\n", "there is no box 31"},
        {RUSH "platform solid 0 90 9\nplatform solid 0 80 9\n", "log:3: expected its top, as the"},
        {RUSH "platform solid 700 0 101\n", "from 1 to 100, found 101"},
        {RUSH "platform moving 700 0 90 30 0\n", "stays in the shaft"},
        {RUSH "platform moving 0 0 90\n", "expected its speed, in whole px/s from 28 to 48"},
        {"course classic:1\n\nplatform spring 0 0 90\n", "log:3: expected solid"},
        {ASCENT "platform solid 0 0 90\n", "log:2: expected `box`"},
        {RUSH "box solid 0 0 9 9\n", "log:2: expected `platform`"},
        {ASCENT "box ice 0 0 9 9\nbox coin 0 0 9 9\nbox ice 9 0 9 9\n",
         "log:3: expected a kind of box"},
        {ASCENT "box solid 0 600 9 21\n", "stays within"},
        {ASCENT "box moving 50 0 9 9 left 51\n", "stays within"},
        {ASCENT "box booster 0 0 9 9 up\n", "only wind"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(Error) error = NULL;
        assert_null(logs_try(cases[i][0], NULL, &error));
        assert_error(&error, ERROR_MALFORMED, cases[i][1]);
    }
}

static void a_tower_of_its_own_has_at_most_sixteen_parts(void **unused G_GNUC_UNUSED) {
    const char *const lines[][2] = {{RUSH, "platform oneway 0 0 800\n"},
                                    {ASCENT, "box oneway 0 -20 800 20\n"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        AUTO_FREE char *text = text_copy(lines[i][0]);
        for (int parts = 1; parts <= 17; parts++) {
            text_append(&text, "%s", lines[i][1]);
            AUTO(Clip) clip = logs_try(text, NULL, NULL);
            assert_int_equal(clip != NULL, parts <= 16);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_that_is_cut_at_any_tick_ends_as_before),
        cmocka_unit_test(skipping_moments_leads_where_reading_them_does),
        cmocka_unit_test(a_state_needs_only_what_differs),
        cmocka_unit_test(every_kind_of_platform_and_box_is_written_back),
        cmocka_unit_test(such_a_log_never_becomes_a_run),
        cmocka_unit_test(a_state_or_tower_that_cannot_be_is_refused_with_its_line),
        cmocka_unit_test(a_tower_of_its_own_has_at_most_sixteen_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
