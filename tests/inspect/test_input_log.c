#include "levels/builtin.h"
#include "logs.h"

#include "bot/bot.h"
#include "files/ghost_file.h"
#include "replay/recorder.h"
#include "tiled/level_map.h"

#include <string.h>

#define PLAIN "course classic:42\n30 right\n1 right jump\n45 none\n"

static void a_log_gives_its_course_and_keys_and_is_marked_edited(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = logs_read(PLAIN);
    assert_string_equal(run->course->name, "classic:42");
    assert_int_equal(run->content.origin, ORIGIN_EDITED);
    const Span spans[] = {span_make(KEYS_RIGHT, 30), span_make(KEYS_RIGHT | KEYS_JUMP, 1),
                          span_make(KEYS_NONE, 32), span_make(KEYS_NONE, 13)};
    assert_int_equal(run->content.inputs.count, sizeof spans);
    assert_memory_equal(run->content.inputs.spans, spans, sizeof spans);
}

static void the_way_that_it_was_typed_or_saved_changes_nothing(void **unused G_GNUC_UNUSED) {
    const char *const texts[] = {
        "course classic:42\r\n30 right\r\n1 right jump\r\n45 none\r\n",
        "course classic:42\r30 right\r1 right jump\r45 none",
        ("\xef\xbb\xbf" PLAIN),
        "\tcourse\tclassic:42\t\n 30\t\tright \n1 jump\xc2\xa0right\n45 none",
        "Course CLASSIC:42\n30 Right\n1 RIGHT+JUMP\n45 NONE\n",
        "\n# caf\xe9\n\ncourse classic:42 # why\n \n30 right# a\n1 right, jump\n45 none #\n\n",
        "rules 1\ncourse classic:42@1\n10 right\n020 right\n1 right jump jump\n45 none\n",
    };
    AUTO(Run) plain = logs_read(PLAIN);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AUTO(Run) run = logs_read(texts[i]);
        assert_true(blob_equal(run->bytes, plain->bytes));
    }
}

static void a_mistake_is_named_with_its_line_and_what_was_expected(void **unused G_GNUC_UNUSED) {
    const struct {
        const char *text, *message;
    } cases[] = {
        {"# nothing\n", "log:1: expected a course first"},
        {"\n30 right\n", "log:2: expected a course first"},
        {"cuorse rush:1\n", "log:1: expected a course, such as `course ascent:42`, found 'cuorse'"},
        {"course\n", "log:1: expected a course, such as ascent:42, found nothing"},
        {"\ncourse tower:1\n\n1 none\n", "log:2: "},
        {"course level:/etc/map.tmj\n", "log:1: a map file cannot be named here"},
        {"course rush:1\r\n\r\n3 rihgt\r\n",
         "log:3: expected left, right, jump or none, found 'rihgt'"},
        {"course rush:1\n3\n", "log:2: expected left, right, jump or none, found nothing"},
        {"course rush:1\n3 left none\n", "log:2: expected left, right or jump, found 'none'"},
        {"course rush:1\n3 none left\n", "log:2: expected the end of the line, found 'left'"},
        {"course rush:1\nright 3\n", "log:2: expected a number of ticks and keys"},
        {"course rush:1\n0 left\n", "log:2: expected a whole number of ticks"},
        {"course rush:1\n-3 left\n", "log:2: expected a whole number of ticks"},
        {"course rush:1\n1.5 left\n", "log:2: expected a whole number of ticks"},
        {"course rush:1\n4294967296 left\n", "log:2: expected a whole number of ticks"},
        {"course rush:1\n1 \x1b[2J\n", "found '\xef\xbf\xbd[2J'"},
        {"course rush:1\ncourse rush:2\n", "log:2: expected only one `course` line"},
        {"course rush:1\n1 none\nrules 1\n", "log:3: expected `rules` before the first keys"},
        {"course rush:1\nexpect y <\n", "log:2: expected a number"},
        {"course rush:1\nsize 9 9\n", "log:1: expected level:NAME"},
        {"course level:a\nsize 9 9\n", "log:1: expected `size`, `start` and `box` lines"},
        {ROOM "box lava 0 0 1 1\n", "log:6: expected coin, key, solid, oneway, door, goal, "},
        {ROOM "box solid 0 0 1\n", "log:6: expected whole pixels, as in `box KIND"},
        {ROOM "box solid 90 20 9 9\n", "log:1: at the start, the runner is inside a solid"},
        {ROOM "rules 1\nrules 1\n", "log:7: expected only one `rules` line, and line 6 is one"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO(Error) error = NULL;
        assert_null(logs_try(cases[i].text, NULL, &error));
        assert_error(&error, ERROR_MALFORMED, cases[i].message);
    }
}

static void newer_rules_are_refused_by_number(void **unused G_GNUC_UNUSED) {
    AUTO(Error) error = NULL;
    assert_null(logs_try("course rush:1\nrules 99\n1 none\n", NULL, &error));
    assert_error(&error, ERROR_NEWER_VERSION, "log:2: it uses rules version 99");
}

static void binary_data_is_not_read_as_far_as_its_first_nul(void **unused G_GNUC_UNUSED) {
    const char text[] = "course rush:1\n\0"
                        "5 jump\n";
    AUTO(Error) error = NULL;
    assert_null(input_log_read(text, sizeof text - 1, (LogSource){.name = "log"}, &error));
    assert_error(&error, ERROR_MALFORMED, "binary data");
}

static void keys_after_the_end_of_the_game_are_dropped(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = logs_read("course classic:1\n4000000000 none\n9 jump\n");
    assert_int_equal(run->content.claim.end, END_LIMIT);
    assert_int_equal(inputs_ticks(run->content.inputs), SIM_MAX_TICKS);
}

/* Returns the error of the first expectation that is not met, if any. */
static Error *check(const char *text) {
    Error *error = NULL;
    AUTO(Expectations) expectations = expectations_new();
    AUTO(Run) run =
        input_log_read(text, strlen(text), (LogSource){"log", NULL, expectations}, &error);
    if (run) {
        expectations_check(expectations, run, "log", &error);
    }
    return error;
}

static void expectations_hold_where_they_stand_or_over_the_whole_run(void **unused G_GNUC_UNUSED) {
    assert_no_error(check(ROOM "expect x == 84\n3 right\nexpect x == 94\nexpect vx\n1 none\n"
                               "expect ALWAYS y == 20\nexpect never(x > 94)\n"
                               "expect eventually tick == 0\n"));
    const struct {
        const char *lines, *message;
    } cases[] = {
        {"3 right\nexpect x == 84 and y == 20\n1 none\n",
         "log:7: expected x == 84 and y == 20, but at tick 3 x = 94.000, y = 20.000"},
        {"3 right\n1 none\nexpect always vx == 0\n",
         "log:8: expected always vx == 0, but at tick 1"},
        {"expect never x > 90\n3 right\n", "log:6: expected never x > 90, but at tick 2"},
        {"expect eventually y > 20\n3 right\n", "the run ends without it, at tick 3 y = 20.000"},
        {"2000000 none\n9 left\nexpect vx\n", "log:8: expected vx, but at tick 1296000"},
        {"expect broken\n", "at tick 0 broken = none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO_FREE char *text = g_strconcat(ROOM, cases[i].lines, NULL);
        Error *error = check(text);
        assert_error(&error, ERROR_UNMET, cases[i].message);
    }
}

static void too_many_expectations_of_the_whole_run_are_refused(void **unused G_GNUC_UNUSED) {
    g_autoptr(GString) text = g_string_new(ROOM);
    for (int i = 0; i < EXPECTATIONS_MAX_WHOLE_RUN; i++) {
        g_string_append(text, "expect never score\n");
    }
    assert_no_error(check(text->str));
    Error *error = check(g_string_append(text, "expect never score\n")->str);
    assert_error(&error, ERROR_TOO_LARGE, "at most 100");
}

static Course *random_level(GRand *random) {
    LevelBox boxes[40] = {{.kind = BOX_GOAL, 0, 0, 9, 9}};
    for (size_t i = 1; i < COUNT_OF(boxes); i++) {
        boxes[i] = (LevelBox){.kind = (BoxKind)g_rand_int_range(random, 0, BOX_GOAL),
                              g_rand_int_range(random, 0, 500),
                              g_rand_int_range(random, 0, 300),
                              g_rand_int_range(random, 1, 100),
                              g_rand_int_range(random, 1, 40)};
    }
    LevelPlan plan = {(MovementKind)g_rand_int_range(random, 0, MOVEMENT_COUNT),
                      (PitRule)g_rand_int_range(random, 0, PIT_COUNT),
                      600,
                      500,
                      g_rand_int_range(random, 20, 580),
                      400,
                      boxes,
                      COUNT_OF(boxes)};
    /* Some take a built-in level's name, which must not bring that level in. */
    const char *name = g_rand_boolean(random) ? "Made Up" : level_builtin_at(0)->name;
    return course_new_level(name, &plan, RULES_FIRST_FIT, NULL);
}

static Course *random_course(GRand *random, size_t number) {
    if (level_builtin_at(number)) {
        return course_new_builtin(level_builtin_at(number)->name);
    }
    uint64_t seed = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    SimMode mode = (SimMode)(number % MODE_COUNT);
    return mode == MODE_LEVEL ? random_level(random) : course_new_climb(mode, seed);
}

static Run *random_run(GRand *random, Course *course) {
    if (!course->sim.level && g_rand_int_range(random, 0, 4) == 0) {
        return bot_play(course, (BotStyle){8, g_rand_int(random), 1000});
    }
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    for (int lines = g_rand_int_range(random, 0, 80); lines > 0; lines--) {
        recorder_hold(recorder, (SimKeys)g_rand_int_range(random, 0, KEYS_ALL + 1),
                      (uint32_t)g_rand_int_range(random, 1, 70), NULL);
    }
    return recorder_run(recorder, NULL);
}

static Run *through_a_ghost_file(const Run *run) {
    AUTO(Blob) file = ghost_file_encode(run);
    return ghost_file_decode(file->data, file->size, NULL);
}

static void
a_ghost_keeps_its_course_keys_and_hash_through_text_and_back(void **unused G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (size_t i = 0; i < 300; i++) {
        AUTO(Course) course = random_course(random, i);
        AUTO(Run) played = random_run(random, course);
        AUTO(Run) ghost = through_a_ghost_file(played);
        AUTO(Blob) text = input_log_write(ghost);
        AUTO(Run) typed = logs_read((const char *)text->data);
        AUTO(Run) back = through_a_ghost_file(typed);

        assert_string_equal(back->course->id, course->id);
        assert_true(course_equal(back->course, course));
        Inputs inputs = played->content.inputs;
        assert_int_equal(back->content.inputs.count, inputs.count);
        assert_memory_equal(back->content.inputs.spans, inputs.spans, inputs.count);
        assert_true(result_equal(&back->content.claim, &played->content.claim));
        assert_true(run_verify(back, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_gives_its_course_and_keys_and_is_marked_edited),
        cmocka_unit_test(the_way_that_it_was_typed_or_saved_changes_nothing),
        cmocka_unit_test(a_mistake_is_named_with_its_line_and_what_was_expected),
        cmocka_unit_test(newer_rules_are_refused_by_number),
        cmocka_unit_test(binary_data_is_not_read_as_far_as_its_first_nul),
        cmocka_unit_test(keys_after_the_end_of_the_game_are_dropped),
        cmocka_unit_test(expectations_hold_where_they_stand_or_over_the_whole_run),
        cmocka_unit_test(too_many_expectations_of_the_whole_run_are_refused),
        cmocka_unit_test(a_ghost_keeps_its_course_keys_and_hash_through_text_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
