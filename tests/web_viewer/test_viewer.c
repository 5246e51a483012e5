/* The browser's viewer, built natively, with this file in the place of the page. */
#include "bot/bot.h"
#include "support/check.h"
#include "web/runtime/paint.h"
#include "web/viewer.h"

#include <glib.h>
#include <string.h>

/* The page's calls carry no context. */

static GString *painted_text;

void browser_begin(float x, float y, float scale) {
    (void)x, (void)y, (void)scale;
}

float browser_text_width(const char *text, float size) {
    return (float)strlen(text) * size / 2;
}

void browser_text(float x, float y, float size, Color color, const char *text) {
    (void)x, (void)y, (void)size, (void)color;
    g_string_append_printf(painted_text, "%s\n", text);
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
    size_t size;
    size = run->bytes->size;
    const uint8_t *content = run->bytes->data;
    return viewer_add(viewer, name, content, size);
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

static void a_race_names_everyone_and_lasts_as_long_as_the_followed_run(void **state) {
    (void)state;
    AUTO(Run) longer = climb(8);
    AUTO(Run) shorter = climb(4);
    AUTO(Viewer) viewer = viewer_new(false);
    assert_true(add(viewer, "Ada", longer) && add(viewer, "Bo", shorter));
    viewer_follow(viewer, 0);
    viewer_skip(viewer, 6);
    viewer_follow(viewer, 1);
    assert_int_equal(viewer_length(viewer), 4 * SIM_TICKS_PER_SECOND);
    assert_int_equal(viewer_position(viewer), 4 * SIM_TICKS_PER_SECOND);
    viewer_paint(viewer, 1280, 720);
    assert_contains(painted_text->str, "Ada\n");
    assert_contains(painted_text->str, "Bo\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_false_record_is_told_from_a_true_one),
        cmocka_unit_test(a_cut_run_and_one_too_many_are_refused),
        cmocka_unit_test(any_frame_rate_and_any_seeks_reach_the_same_moment),
        cmocka_unit_test(a_race_names_everyone_and_lasts_as_long_as_the_followed_run),
    };

    painted_text = g_string_new(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);

    g_string_free(painted_text, true);
    return failures;
}
