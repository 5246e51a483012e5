/* The browser's viewer, built natively, with this file in the place of the page. */
#include "bot/bot.h"
#include "support/check.h"
#include "web/browser.h"
#include "web/show.h"

#include <glib.h>
#include <string.h>

/* The page's calls carry no context. */
static GPtrArray *memory;
static GString *painted_text;

void *browser_allocate(size_t size) {
    void *block = g_malloc0(size);
    g_ptr_array_add(memory, block);
    return block;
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

static Run *climb(uint32_t seconds) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    return bot_play(course, (BotStyle){8, seconds, seconds * SIM_TICKS_PER_SECOND});
}

static bool add(Show *show, const char *name, const Run *run) {
    size_t size;
    size = run->bytes->size;
    const uint8_t *content = run->bytes->data;
    return show_add(show, name, content, size);
}

static void a_false_record_is_told_from_a_true_one(void **state) {
    (void)state;
    AUTO(Run) run = climb(10);
    RunContent content = run->content;
    content.claim.height_px += 100;
    AUTO(Run) boast = run_new_from_content(run->course, &content, NULL);
    Show *show = show_new(false);
    assert_true(add(show, "a", run) && add(show, "b", boast));
    assert_true(show_agrees(show, 0));
    assert_false(show_agrees(show, 1));
    char height[RESULT_TEXT_SIZE];
    assert_string_equal(show_result(show, 1),
                        result_format_height(height, run->content.claim.height_px));
}

static void a_cut_run_and_one_too_many_are_refused(void **state) {
    (void)state;
    AUTO(Run) run = climb(2);
    Show *show = show_new(false);
    assert_false(show_add(show, "cut", run->bytes->data, 9));
    for (int i = 0; i <= SHOW_MAX_RUNS; i++) {
        assert_int_equal(add(show, "a", run), i < SHOW_MAX_RUNS);
    }
}

static void any_frame_rate_and_any_seeks_reach_the_same_moment(void **state) {
    (void)state;
    AUTO(Run) run = climb(20);
    Show *played = show_new(false);
    Show *sought = show_new(true);
    assert_true(add(played, "a", run) && add(sought, "a", run));
    show_follow(played, 0);
    show_follow(sought, 0);
    for (int frame = 0; frame < 10 * 144 - 1; frame++) {
        assert_true(show_advance(played, 1.0 / 144));
    }
    show_seek(sought, UINT32_MAX);
    show_skip(sought, -10);
    assert_int_equal(show_position(played), 10 * SIM_TICKS_PER_SECOND);
    assert_int_equal(show_position(sought), 10 * SIM_TICKS_PER_SECOND);
    assert_string_equal(show_reading(played), show_reading(sought));

    assert_false(show_advance(played, 60));
    assert_int_equal(show_position(played), run->content.claim.ticks);
}

static void a_race_names_everyone_and_lasts_as_long_as_the_followed_run(void **state) {
    (void)state;
    AUTO(Run) longer = climb(8);
    AUTO(Run) shorter = climb(4);
    Show *show = show_new(false);
    assert_true(add(show, "Ada", longer) && add(show, "Bo", shorter));
    show_follow(show, 0);
    show_skip(show, 6);
    show_follow(show, 1);
    assert_int_equal(show_length(show), 4 * SIM_TICKS_PER_SECOND);
    assert_int_equal(show_position(show), 4 * SIM_TICKS_PER_SECOND);
    show_paint(show, 16.0F / 9);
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
    memory = g_ptr_array_new_with_free_func(g_free);
    painted_text = g_string_new(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_ptr_array_unref(memory);
    g_string_free(painted_text, true);
    return failures;
}
