/* The browser's viewer, built natively, with this file in the place of the page. */
#include "bot/bot.h"
#include "replay/recorder.h"
#include "support/check.h"
#include "web/runtime/paint.h"
#include "web/viewer.h"

#include <glib.h>
#include <string.h>

/* The page's calls carry no context. */

static GString *painted_text;
static float painted_scale;
static char kept_lines[PAINT_LINES][TEXT_LINE_SIZE];
static unsigned kept_count;

bool browser_begin(float x, float y, float scale) {
    (void)x, (void)y;
    bool is_new = scale != painted_scale;
    painted_scale = scale;
    return is_new;
}

float browser_keep_line(size_t place, const char *text, float size) {
    assert_in_range(place, 0, PAINT_LINES - 1);
    text_store(kept_lines[place], TEXT_LINE_SIZE, text);
    kept_count++;
    return (float)strlen(text) * size / 2;
}

void browser_text(float x, float y, float width, float size, Color color, size_t place) {
    (void)x, (void)y, (void)width, (void)color;
    assert_true(size * painted_scale > CANVAS_MIN_TEXT - 0.01F);
    g_string_append_printf(painted_text, "%s\n", kept_lines[place]);
}

void browser_clip(float x, float y, float width, float height) {
    (void)x, (void)y, (void)width, (void)height;
}

void browser_fill(float x, float y, float width, float height, Color color) {
    (void)x, (void)y, (void)width, (void)height, (void)color;
}

void browser_line(float x, float y, float dx, float dy, Color color) {
    (void)x, (void)y, (void)dx, (void)dy, (void)color;
}

void browser_tiles(float x, float y, float width, float height, uint32_t count, uint32_t cycle,
                   int stride, int sheet_x, int sheet_y, int sheet_width, int sheet_height) {
    (void)x, (void)y, (void)width, (void)height, (void)sheet_x, (void)sheet_y, (void)sheet_width,
        (void)sheet_height;
    assert_in_range(cycle, 1, count);
    assert_true((cycle == 1) == (stride == 0));
    assert_in_range(count, 2, PAINT_MAX_TILES);
}

void browser_sprite(float x, float y, float width, float height, Color tint, bool flipped,
                    int sheet_x, int sheet_y, int sheet_width, int sheet_height) {
    (void)x, (void)y, (void)width, (void)height, (void)tint, (void)flipped;
    assert_true(sheet_x >= 0 && sheet_y >= 0 && sheet_width > 0 && sheet_height > 0);
}

DEFINE_AUTO(Viewer, viewer_free)

static Run *climb(uint32_t seconds) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    return bot_play(course, (BotStyle){8, seconds, seconds * SIM_TICKS_PER_SECOND});
}

static bool add(Viewer *viewer, const char *name, const Run *run) {
    return viewer_add(viewer, name, run->bytes->data, run->bytes->size);
}

static void a_false_record_is_told_from_a_true_one(void **state) {
    (void)state;
    AUTO(Run) run = climb(10);
    RunContent content = run->content;
    content.claim.height_px += 100;
    AUTO(Run) boast = run_new_from_content(run->course, &content, NULL);
    AUTO(Viewer) viewer = viewer_new(false);
    assert_true(add(viewer, "a", run) && add(viewer, "b", boast));
    assert_true(viewer_agrees(viewer, 0));
    assert_false(viewer_agrees(viewer, 1));
    char height[RESULT_TEXT_SIZE];
    assert_string_equal(viewer_result(viewer, 1),
                        result_format_height(height, run->content.claim.height_px));
}

static void a_cut_run_and_one_too_many_are_refused(void **state) {
    (void)state;
    AUTO(Run) run = climb(2);
    AUTO(Viewer) viewer = viewer_new(false);
    assert_false(viewer_add(viewer, "cut", run->bytes->data, 9));
    for (int i = 0; i <= VIEWER_MAX_RUNS; i++) {
        assert_int_equal(add(viewer, "a", run), i < VIEWER_MAX_RUNS);
    }
}

static void any_frame_rate_and_any_seeks_reach_the_same_moment(void **state) {
    (void)state;
    AUTO(Run) run = climb(20);
    AUTO(Viewer) played = viewer_new(false);
    AUTO(Viewer) sought = viewer_new(true);
    assert_true(add(played, "a", run) && add(sought, "a", run));
    viewer_follow(played, 0);
    viewer_follow(sought, 0);
    for (int frame = 0; frame < 10 * 144 - 1; frame++) {
        assert_true(viewer_advance(played, 1.0 / 144));
    }
    viewer_seek(sought, UINT32_MAX);
    viewer_skip(sought, -10);
    assert_int_equal(viewer_position(played), 10 * SIM_TICKS_PER_SECOND);
    assert_int_equal(viewer_position(sought), 10 * SIM_TICKS_PER_SECOND);
    assert_string_equal(viewer_reading(played), viewer_reading(sought));

    assert_false(viewer_advance(played, 60));
    assert_int_equal(viewer_position(played), run->content.claim.ticks);
}

/* A board of bots, of which the first stops before some others do, and the last two tie. */
static Viewer *open_race(Course *course, Run *board[VIEWER_MAX_RUNS]) {
    for (uint32_t i = 0; i < VIEWER_MAX_RUNS - 1; i++) {
        uint32_t ticks = course->sim.level ? SIM_MAX_TICKS : (30 - i) * SIM_TICKS_PER_SECOND;
        Run *run = bot_play(course, (BotStyle){2 + i, i, ticks});
        uint64_t order = result_order(&run->content.claim, course->sim.mode);
        uint32_t place = i;
        for (;
             place > 0 && order < result_order(&board[place - 1]->content.claim, course->sim.mode);
             place--) {
            board[place] = board[place - 1];
        }
        board[place] = run;
    }
    board[VIEWER_MAX_RUNS - 1] = run_ref(board[VIEWER_MAX_RUNS - 2]);
    Viewer *viewer = viewer_new(false);
    for (int i = 0; i < VIEWER_MAX_RUNS; i++) {
        assert_true(add(viewer, i == 0 ? "First" : "Other", board[i]));
    }
    return viewer;
}

static char *describe_order(Viewer *viewer) {
    GString *text = g_string_new(NULL);
    for (uint32_t place = 0; place < VIEWER_MAX_RUNS; place++) {
        g_string_append_printf(text, "%u %s, ", viewer_run_at(viewer, place),
                               viewer_score_at(viewer, place));
    }
    return g_string_free(text, false);
}

/* Takes over the course. */
static void check_race(Course *given) {
    AUTO(Course) course = given;
    Run *board[VIEWER_MAX_RUNS];
    AUTO(Viewer) played = open_race(course, board);
    AUTO(Viewer) sought = viewer_new(false);
    uint32_t longest = 0;
    for (int i = 0; i < VIEWER_MAX_RUNS; i++) {
        assert_true(add(sought, "a", board[i]));
        longest = MAX(longest, board[i]->content.claim.ticks);
    }
    assert_true(longest > board[0]->content.claim.ticks);

    viewer_follow(played, 0);
    for (uint32_t step = 0; viewer_advance(played, 0.7); step++) {
        uint32_t tick = viewer_position(played);
        viewer_follow(sought, step % VIEWER_MAX_RUNS);
        viewer_seek(sought, tick);
        viewer_follow(sought, (step + 3) % VIEWER_MAX_RUNS);
        assert_int_equal(viewer_position(sought), tick);
        g_autofree char *expected = describe_order(played);
        g_autofree char *found = describe_order(sought);
        assert_string_equal(found, expected);
    }

    for (uint32_t followed = 0; followed < VIEWER_MAX_RUNS; followed++) {
        viewer_seek(played, 0);
        viewer_follow(played, followed);
        assert_false(viewer_advance(played, 3600));
        assert_int_equal(viewer_position(played), longest);
        for (uint32_t place = 0; place < VIEWER_MAX_RUNS; place++) {
            char stored[RESULT_TEXT_SIZE];
            result_format(stored, &board[place]->content.claim, course->sim.mode);
            assert_int_equal(viewer_run_at(played, place), place);
            assert_string_equal(viewer_score_at(played, place), stored);
        }
    }
    for (int i = 0; i < VIEWER_MAX_RUNS; i++) {
        run_unref(board[i]);
    }
}

static Run *walk(Course *course, const KeyHold *holds, size_t count) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    for (size_t i = 0; i < count; i++) {
        recorder_hold(recorder, holds[i].keys, holds[i].ticks, NULL);
    }
    return recorder_run(recorder, NULL);
}

static void finishers_go_by_their_times_when_the_first_run_gives_up(G_GNUC_UNUSED void **state) {
    const LevelBox boxes[] = {{.kind = BOX_SOLID, 0, 0, 1300, 32},
                              {.kind = BOX_GOAL, 1200, 32, 32, 64}};
    LevelPlan plan = {.width_px = 1300,
                      .height_px = 600,
                      .start_x_px = 100,
                      .start_y_px = 32,
                      .boxes = boxes,
                      .box_count = COUNT_OF(boxes)};
    AUTO(Course) course = course_new_level("walk", &plan, RULES_FIRST_FIT, NULL);
    const KeyHold keys[][3] = {
        {{.keys = KEYS_NONE, .ticks = 120}, {.keys = KEYS_RIGHT, .ticks = 80}},
        {{.keys = KEYS_RIGHT, .ticks = 150},
         {.keys = KEYS_NONE, .ticks = 300},
         {.keys = KEYS_RIGHT, .ticks = 600}},
        {{.keys = KEYS_NONE, .ticks = 60}, {.keys = KEYS_RIGHT, .ticks = 600}}};
    AUTO(Viewer) viewer = viewer_new(false);
    uint32_t fastest = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        AUTO(Run) run = walk(course, keys[i], COUNT_OF(keys[i]));
        assert_true(add(viewer, "a", run));
        fastest = run->content.claim.ticks;
    }
    viewer_follow(viewer, 0);
    viewer_seek(viewer, fastest + SIM_TICKS_PER_SECOND);
    assert_int_equal(viewer_run_at(viewer, 0), 2);
    assert_string_equal(viewer_score_at(viewer, 1), "+1.0 s");
    assert_false(viewer_advance(viewer, 60));
    assert_int_equal(viewer_run_at(viewer, 0), 2);
    assert_int_equal(viewer_run_at(viewer, 1), 1);
}

static void a_tower_race_has_one_order_at_each_tick_and_ends_on_the_boards(void **state) {
    (void)state;
    check_race(course_new_climb(MODE_RUSH, 7));
    check_race(course_new_climb(MODE_ASCENT, 7));
}

static void a_level_race_has_one_order_at_each_tick_and_ends_on_the_boards(void **state) {
    (void)state;
    check_race(course_new_builtin("cave"));
    check_race(course_new_builtin("runup"));
}

static void no_text_is_too_small_to_read_in_a_picture_of_any_size(void **state) {
    (void)state;
    AUTO(Run) longer = climb(8);
    AUTO(Run) shorter = climb(4);
    AUTO(Viewer) viewer = viewer_new(false);
    assert_true(add(viewer, "Ada", longer) && add(viewer, "Bo", shorter));
    viewer_follow(viewer, 0);
    viewer_skip(viewer, 2);
    for (int width = 300; width < 1400; width += 50) {
        g_string_truncate(painted_text, 0);
        viewer_paint(viewer, (float)width, (float)width * 0.75F);
        assert_contains(painted_text->str, "Bo\n");
    }
}

/* Returns how many lines were passed to the page. */
static unsigned paint_numbers(PagePainter *painter, int count) {
    g_autoptr(GString) expected = g_string_new(NULL);
    g_string_truncate(painted_text, 0);
    kept_count = 0;
    DrawList *list = paint_begin(painter, canvas_fit_whole(VIEW_WIDTH, VIEW_HEIGHT));
    for (int i = 0; i < count; i++) {
        draw_formatted(list, 0, 0, (TextStyle){0}, "%d", i);
        g_string_append_printf(expected, "%d\n", i);
    }
    paint_end(painter);
    assert_string_equal(painted_text->str, expected->str);
    return kept_count;
}

static void a_line_is_passed_once_and_a_frame_may_have_more_than_are_kept(void **state) {
    (void)state;
    AUTO_FREE PagePainter *painter = memory_new(PagePainter, 1);
    assert_int_equal(paint_numbers(painter, 500), 500);
    assert_int_equal(paint_numbers(painter, 500), 0);
    paint_numbers(painter, 3 * PAINT_LINES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_false_record_is_told_from_a_true_one),
        cmocka_unit_test(a_cut_run_and_one_too_many_are_refused),
        cmocka_unit_test(any_frame_rate_and_any_seeks_reach_the_same_moment),
        cmocka_unit_test(finishers_go_by_their_times_when_the_first_run_gives_up),
        cmocka_unit_test(a_tower_race_has_one_order_at_each_tick_and_ends_on_the_boards),
        cmocka_unit_test(a_level_race_has_one_order_at_each_tick_and_ends_on_the_boards),
        cmocka_unit_test(no_text_is_too_small_to_read_in_a_picture_of_any_size),
        cmocka_unit_test(a_line_is_passed_once_and_a_frame_may_have_more_than_are_kept),
    };

    painted_text = g_string_new(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);

    g_string_free(painted_text, true);
    return failures;
}
