#include "rig.h"
#include "support/check.h"
#include "view/scene_layout.h"

#define ROUNDING 0.01F

static bool is_inside(Rect inner, Rect outer) {
    inner = rect_inset(inner, ROUNDING, ROUNDING);
    return inner.x >= outer.x && inner.y >= outer.y && rect_right(inner) <= rect_right(outer) &&
           rect_bottom(inner) <= rect_bottom(outer);
}

static void assert_apart_on_the_stage(const Canvas *canvas, const Rect *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_true(is_inside(parts[i], canvas_stage(canvas)));
        for (size_t other = 0; other < i; other++) {
            assert_false(rect_overlaps(rect_inset(parts[i], ROUNDING, ROUNDING), parts[other]));
        }
    }
}

static void check_display(Display display) {
    Canvas canvas = canvas_fit(display);
    SceneLayout layout = scene_layout(&canvas);
    assert_true(canvas.compact);
    assert_true(canvas.scale >= 1);
    assert_true(layout.zoom > 0);
    assert_true(is_inside(
        (Rect){layout.route.x, layout.route.y, VIEW_WIDTH * layout.zoom, VIEW_HEIGHT * layout.zoom},
        layout.route));
    const Rect parts[] = {layout.pause, layout.retry, layout.left_thumb, layout.right_thumb,
                          layout.route, layout.score, layout.gaps,       layout.ladder};
    assert_apart_on_the_stage(&canvas, parts, COUNT_OF(parts));
    for (size_t i = 0; i < 4; i++) {
        assert_true(fminf(parts[i].w, parts[i].h) >= 44);
    }
    assert_true(layout.left_thumb.w >= 2 * 60);

    Rect rows[9] = {layout.route, layout.gaps, layout.ladder};
    for (int i = 0; i < 6; i++) {
        rows[3 + i] = scene_layout_row(&canvas, i < 3 ? THUMB_LEFT : THUMB_RIGHT, i % 3);
    }
    assert_apart_on_the_stage(&canvas, rows, COUNT_OF(rows));
}

static void the_whole_shaft_shows_and_no_button_covers_it_on_any_display(void **state) {
    (void)state;
    for (int width = 320; width <= 1400; width += 13) {
        for (int height = 280; height <= 1400; height += 11) {
            check_display((Display){(float)width, (float)height, .touch = true});
        }
    }
}

static void on_a_phone_the_runner_shrinks_less_than_the_tower_and_keeps_its_footing(void **state) {
    (void)state;
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_ASCENT, 1));
    Rect whole = rig_runner(rig).rect;
    rig->canvas = canvas_fit((Display){360, 740, .touch = true});
    SceneLayout layout = scene_layout(&rig->canvas);
    Rect small = rig_runner(rig).rect;
    assert_true(layout.zoom < 0.5F && small.h > 0.65F * whole.h);
    assert_float_equal(rect_bottom(layout.route) - rect_bottom(small),
                       (VIEW_HEIGHT - rect_bottom(whole)) * layout.zoom, ROUNDING);
}

static void a_level_keeps_its_runner_in_the_route_and_paints_nothing_outside(void **state) {
    (void)state;
    const Display displays[] = {{360, 740, .touch = true}, {740, 360, .touch = true}};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        Rig *rig = rig_new(rig_level(3000, &(LevelBox){.kind = BOX_SOLID, 500, 300, 900, 50}, 1));
        rig->canvas = canvas_fit(displays[i]);
        Rect route = scene_layout(&rig->canvas).route;
        while (!sim_is_over(&rig->state)) {
            assert_true(is_inside(rig_runner(rig).rect, rect_inset(route, -8, 0))); /* its scarf */
            Rect clip = rig->canvas.bounds;
            for (uint32_t number = 0; number < rig->list.count; number++) {
                const DrawCommand *command = &rig->list.commands[number];
                clip = command->kind == DRAW_CLIP ? command->rect : clip;
                if (command->kind == DRAW_SPRITE && clip.w > 0 && clip.h > 0) {
                    assert_true(is_inside(clip, route) || is_inside(command->rect, route));
                }
            }
            rig_play(rig, KEYS_RIGHT, 20);
        }
        rig_free(rig);
    }
}

static void the_stage_keeps_clear_of_a_notch_and_a_home_bar(void **state) {
    (void)state;
    Canvas canvas = canvas_fit((Display){844, 390, true, {.right = 40, .bottom = 21, .left = 47}});
    assert_float_equal(canvas.x, 47, ROUNDING);
    assert_float_equal(canvas.x + canvas.width * canvas.scale, 804, ROUNDING);
    assert_float_equal(canvas.y + canvas.height * canvas.scale, 369, ROUNDING);
    assert_float_equal(canvas.x + canvas.bounds.x * canvas.scale, 0, ROUNDING);
    assert_float_equal(canvas.bounds.w * canvas.scale, 844, ROUNDING);
}

static void a_window_is_compact_only_once_its_small_text_would_be_under_12_px(void **state) {
    (void)state;
    assert_false(canvas_fit((Display){1280, 720, .touch = false}).compact);
    assert_false(canvas_fit((Display){1280, 515, .touch = false}).compact);
    assert_true(canvas_fit((Display){1280, 514, .touch = false}).compact);
    assert_true(canvas_fit((Display){0, 0, .touch = false}).scale > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_shaft_shows_and_no_button_covers_it_on_any_display),
        cmocka_unit_test(on_a_phone_the_runner_shrinks_less_than_the_tower_and_keeps_its_footing),
        cmocka_unit_test(a_level_keeps_its_runner_in_the_route_and_paints_nothing_outside),
        cmocka_unit_test(the_stage_keeps_clear_of_a_notch_and_a_home_bar),
        cmocka_unit_test(a_window_is_compact_only_once_its_small_text_would_be_under_12_px),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
