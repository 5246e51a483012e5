#include "base/macros.h"
#include "desktop/sdl/offscreen.h"

#include "support/check.h"
#include "view/layers.h"

#include <glib.h>

static Offscreen *new_frame(int width, int height) {
    AUTO(Error) error = NULL;
    Offscreen *frame = offscreen_new(width, height, &error);
    assert_no_error(error);
    return frame;
}

static Color pixel_at(const Offscreen *frame, int x, int y) {
    const uint32_t *pixels = frame->surface->pixels;
    return pixels[y * frame->surface->pitch / 4 + x] << 8 | 0xFFU;
}

static void the_stage_is_whole_and_centred_in_any_window(G_GNUC_UNUSED void **state) {
    static const struct {
        int width, height;
        SDL_Rect animation;
        float margin;
    } cases[] = {
        {800, 600, {0, 0, 800, 600}, 0},
        {1920, 1080, {240, 0, 1440, 1080}, 133.33F},
        {400, 900, {0, 300, 400, 300}, 0},
        {5120, 1200, {1760, 0, 1600, 1200}, 320},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Canvas canvas = canvas_fit_whole((float)cases[i].width, (float)cases[i].height);
        SDL_Rect animation = viewport_rect(&canvas, (Rect){0, 0, VIEW_WIDTH, VIEW_HEIGHT});
        assert_true(SDL_RectEquals(&animation, &cases[i].animation));
        assert_float_equal(-canvas.bounds.x, cases[i].margin, 0.01F);
    }
}

static void clips_hold_and_an_empty_one_hides_everything(G_GNUC_UNUSED void **state) {
    AUTO(Offscreen) frame = new_frame(1600, 1200);
    DrawList *list = painter_begin(frame->painter);
    draw_clip(list, (Rect){10, 10, 10, 10});
    draw_fill(list, draw_bounds(list), COLOR_RED);
    draw_clip(list, (Rect){10, 10, 0, 0});
    draw_fill(list, draw_bounds(list), COLOR_BLUE);
    offscreen_paint(frame);
    assert_int_equal(pixel_at(frame, 39, 20), COLOR_RED);
    assert_int_equal(pixel_at(frame, 40, 20), COLOR_INK);
}

static void a_flipped_sprite_is_its_mirror_image(G_GNUC_UNUSED void **state) {
    AUTO(Offscreen) frame = new_frame(800, 600);
    DrawList *list = painter_begin(frame->painter);
    draw_sprite_in(list, SPRITE_RUNNER_RUN, (Rect){0, 0, 48, 36}, COLOR_WHITE, false);
    draw_sprite_in(list, SPRITE_RUNNER_RUN, (Rect){48, 0, 48, 36}, COLOR_WHITE, true);
    offscreen_paint(frame);
    int lopsided = 0;
    for (int y = 0; y < 36; y++) {
        for (int x = 0; x < 48; x++) {
            assert_int_equal(pixel_at(frame, x, y), pixel_at(frame, 95 - x, y));
            lopsided += pixel_at(frame, x, y) != pixel_at(frame, 48 + x, y);
        }
    }
    assert_true(lopsided > 100);
}

static void the_last_of_a_crowd_is_tinted_like_the_first(G_GNUC_UNUSED void **state) {
    AUTO(Offscreen) frame = new_frame(800, 600);
    DrawList *list = painter_begin(frame->painter);
    draw_fill(list, draw_bounds(list), 0x000000FFU);
    for (int i = 0; i < 16; i++) {
        draw_sprite(list, SPRITE_PUFF, (float)i * 20, 0, 0xF0804080U);
    }
    offscreen_paint(frame);
    for (int i = 0; i < 16; i++) {
        Color color = pixel_at(frame, i * 20 + 7, 7);
        assert_in_range(color >> 24, 0x78 - 2, 0x78 + 2);
        assert_in_range(color >> 16 & 0xFF, 0x40 - 2, 0x40 + 2);
        assert_in_range(color >> 8 & 0xFF, 0x20 - 2, 0x20 + 2);
    }
}

/* Blurring would make new colours, and a gap between tiles would show the red. */
static void tiles_stay_sharp_and_seamless_at_an_awkward_scale(G_GNUC_UNUSED void **state) {
    AUTO(Offscreen) frame = new_frame(1366, 767);
    for (int lost = 0; lost < 2; lost++) {
        DrawList *list = painter_begin(frame->painter);
        draw_fill(list, draw_bounds(list), COLOR_RED);
        draw_tiled(list, SPRITE_WALL, draw_bounds(list), 0.3F, 0.7F);
        offscreen_paint(frame);
        for (int at = 0; at < 1366 * 767; at++) {
            Color color = pixel_at(frame, at % 1366, at / 1366);
            if (color != COLOR_INK && color != COLOR_DUSK && color != COLOR_SHADE) {
                assert_int_equal(color, COLOR_SLATE);
            }
        }
        painter_forget_textures(frame->painter);
    }
}

static void the_kinds_of_platform_differ_in_outline(G_GNUC_UNUSED void **state) {
    AUTO(Offscreen) frame = new_frame(800, 600);
    DrawList *list = painter_begin(frame->painter);
    draw_fill(list, draw_bounds(list), COLOR_NAVY);
    ledge_draw_solid(list, (Rect){10, 10, 80, 20}, THEME_CELLAR);
    ledge_draw_oneway(list, (Rect){110, 10, 80, 20}, THEME_CELLAR);
    ledge_draw_moving(list, (Rect){210, 10, 80, 20}, 0);
    ledge_draw_crumbling(list, (Rect){310, 10, 80, 20}, 0, rules_find(1), false);
    ledge_draw_spring(list, (Rect){410, 10, 80, 20}, UINT32_MAX);
    offscreen_paint(frame);
    for (int a = 0; a < PLATFORM_KIND_COUNT; a++) {
        for (int b = 0; b < a; b++) {
            int different = 0;
            for (int at = 0; at < 100 * 40; at++) {
                different += (pixel_at(frame, 100 * a + at % 100, at / 100) == COLOR_NAVY) !=
                             (pixel_at(frame, 100 * b + at % 100, at / 100) == COLOR_NAVY);
            }
            assert_in_range(different, 80 * 20 / 10, 100 * 40);
        }
    }
}

static void text_is_painted_where_it_was_measured(G_GNUC_UNUSED void **state) {
    AUTO(Offscreen) frame = new_frame(1600, 1200);
    DrawList *list = painter_begin(frame->painter);
    float width = draw_text(list, 400, 300, "HHHH", (TextStyle){20, .align = ALIGN_CENTER});
    offscreen_paint(frame);
    SDL_Rect inked = {0};
    for (int at = 0; at < 1600 * 1200; at++) {
        if (pixel_at(frame, at % 1600, at / 1600) != COLOR_INK) {
            SDL_UnionRect(&inked, &(SDL_Rect){at % 1600, at / 1600, 1, 1}, &inked);
        }
    }
    assert_in_range(inked.x + inked.w / 2, 798, 802);
    assert_in_range(inked.y + inked.h / 2, 598, 602);
    assert_float_equal((float)inked.w, 2 * width, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stage_is_whole_and_centred_in_any_window),
        cmocka_unit_test(clips_hold_and_an_empty_one_hides_everything),
        cmocka_unit_test(a_flipped_sprite_is_its_mirror_image),
        cmocka_unit_test(the_last_of_a_crowd_is_tinted_like_the_first),
        cmocka_unit_test(tiles_stay_sharp_and_seamless_at_an_awkward_scale),
        cmocka_unit_test(the_kinds_of_platform_differ_in_outline),
        cmocka_unit_test(text_is_painted_where_it_was_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
