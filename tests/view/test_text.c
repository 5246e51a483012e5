#include "base/macros.h"
#include "rig.h"

#include "support/check.h"
#include "view/widgets.h"

#include <glib.h>

static float ten_a_character(G_GNUC_UNUSED void *fonts, const char *text,
                             G_GNUC_UNUSED float size) {
    assert_true(g_utf8_validate(text, -1, NULL));
    return 10 * (float)g_utf8_strlen(text, -1);
}

static DrawList *new_list(void) {
    DrawList *list = g_new(DrawList, 1);
    draw_begin(list, canvas_fit_whole(VIEW_WIDTH, VIEW_HEIGHT), (TextRuler){ten_a_character, NULL});
    return list;
}

/* The lines drawn, with '/' after each. */
static void assert_lines(const DrawList *list, const char *expected) {
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t i = 0; i < list->count; i++) {
        g_string_append_printf(text, "%s/", draw_text_of(list, &list->commands[i]));
    }
    assert_string_equal(text->str, expected);
}

static void text_is_placed_by_its_alignment(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++) {
        draw_text(list, 100, 50, "four", (TextStyle){.align = align});
        assert_float_equal(list->commands[align].rect.x, 100 - 20 * (float)align, 0);
    }
}

static void long_text_is_cut_between_characters(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    draw_text(list, 0, 0, "Жора你好", (TextStyle){.max_width = 60});
    draw_text(list, 0, 0, "Жора你好!", (TextStyle){.max_width = 60});
    draw_text(list, 0, 0, "Жора", (TextStyle){.max_width = 1});
    assert_lines(list, "Жора你好/Жора你…/…/");
}

static void text_too_long_for_a_line_ends_in_an_ellipsis(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    g_autoptr(GString) text = g_string_new("");
    while (text->len < 5000) {
        g_string_append(text, "好");
    }
    draw_text(list, 0, 0, text->str, (TextStyle){0});
    assert_true(g_str_has_suffix(draw_text_of(list, &list->commands[0]), "好…"));
}

static void a_paragraph_wraps_at_words_and_keeps_its_breaks(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    const char *text = "one two three\n\nextraordinarily so";
    TextStyle style = {10, .max_width = 80};
    assert_float_equal(draw_paragraph(list, 0, 0, text, style), 6 * 14, 0.01F);
    assert_float_equal(draw_paragraph_height(list, text, style), 6 * 14, 0.01F);
    assert_lines(list, "one two/three/extraord/inarily/so/");
}

static void a_paragraph_narrower_than_a_letter_still_ends(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    assert_float_equal(draw_paragraph_height(list, "é好x", (TextStyle){10, .max_width = 1}), 3 * 14,
                       0.01F);
}

/* As with a fallback font, which a line break in the text would bring in. */
static float narrower_with_a_break(G_GNUC_UNUSED void *fonts, const char *text,
                                   G_GNUC_UNUSED float size) {
    return (float)strlen(text) * (strchr(text, '\n') ? 5.0F : 10.0F);
}

static void a_word_too_long_for_a_line_never_takes_in_a_break(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    list->ruler.width = narrower_with_a_break;
    draw_paragraph(list, 0, 0, "abcdef\ngh", (TextStyle){10, .max_width = 50});
    assert_non_null(list_find_text(list, "abcde"));
    assert_null(memchr(list->text, '\n', list->text_size));
}

static void a_full_list_takes_no_more(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    for (int i = 0; i < DRAW_MAX_COMMANDS + 1; i++) {
        draw_text(list, 0, 0, "some words", (TextStyle){0});
        draw_fill(list, (Rect){0, 0, 1, 1}, COLOR_WHITE);
    }
    assert_int_equal(list->count, DRAW_MAX_COMMANDS);
    assert_in_range(list->text_size, DRAW_MAX_TEXT - sizeof "some words", DRAW_MAX_TEXT);
}

static void a_field_being_edited_shows_the_end_of_its_text(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    widget_field(list, (Rect){0, 0, 72, 40}, NULL, "Здравствуй", NULL, WIDGET_MARKED);
    assert_non_null(list_find_text(list, "ствуй"));
}

static void widgets_keep_long_text_inside_their_boxes(G_GNUC_UNUSED void **state) {
    AUTO_FREE DrawList *list = new_list();
    AUTO_FREE char *text = g_strnfill(200, 'W');
    const Rect box = {200, 100, 400, 56};
    const TableCell cells[] = {
        {text, .width = 60}, {text, .icon = ICON_GOLD}, {text, 90, .align = ALIGN_RIGHT}};
    const float values[] = {0, 123456};
    widget_panel(list, box, text, 0);
    widget_item(list, box, (MenuItem){ICON_FLAG, text, text, text, true}, 0);
    widget_item(list, box, (MenuItem){.label = text}, 0);
    widget_tab(list, box, text, 0);
    widget_slider(list, box, text, 0.5F, 0);
    widget_field(list, box, text, text, NULL, 0);
    widget_table_row(list, box, cells, COUNT_OF(cells), 0);
    widget_stat(list, box, (MenuItem){.label = text, .value = text}, 0);
    widget_chart(list, box, &(ChartLine){text, COLOR_GOLD, values, 2, SIM_MAX_TICKS}, 1, " m");
    for (uint32_t i = 0; i < list->count; i++) {
        Rect rect = list->commands[i].rect;
        if (list->commands[i].kind == DRAW_TEXT) {
            assert_true(rect.x >= box.x && rect.x + rect.w <= box.x + box.w);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_placed_by_its_alignment),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(text_too_long_for_a_line_ends_in_an_ellipsis),
        cmocka_unit_test(a_paragraph_wraps_at_words_and_keeps_its_breaks),
        cmocka_unit_test(a_paragraph_narrower_than_a_letter_still_ends),
        cmocka_unit_test(a_word_too_long_for_a_line_never_takes_in_a_break),
        cmocka_unit_test(a_full_list_takes_no_more),
        cmocka_unit_test(a_field_being_edited_shows_the_end_of_its_text),
        cmocka_unit_test(widgets_keep_long_text_inside_their_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
