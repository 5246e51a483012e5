#include "base/macros.h"
#include "rig.h"

#include "bot/bot.h"
#include "support/check.h"
#include "view/sound.h"

#include <glib.h>

static const DrawCommand *find_ghost(const Rig *rig) {
    return list_find_sprite(&rig->list, SPRITE_GHOST, SPRITE_GHOST_FRAMES);
}

static void the_runner_and_platforms_are_in_front_of_a_thousand_ghosts(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    for (int i = 0; i < 1000; i++) {
        rig_add_ghost(rig, "crowd", GHOST_CROWD, i % 300);
    }
    assert_int_equal(rig_runner(rig).color, COLOR_WHITE);
    unsigned ghosts = 0;
    const DrawCommand *runner = list_find_sprite(&rig->list, SPRITE_RUNNER_IDLE, 1);
    for (const DrawCommand *command = rig->list.commands; command < runner; command++) {
        ghosts += command->sprite == SPRITE_GHOST && (command->color & 0xFF) < 128;
    }
    assert_int_equal(ghosts, 1000);
    assert_true(find_ghost(rig) < list_find_sprite(&rig->list, SPRITE_SOLID, 1));
    assert_null(list_find_text(&rig->list, "crowd"));
}

static void a_ghost_in_view_has_its_name_over_it(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "Ada", GHOST_RIVAL, 200);
    draw_begin(&rig->list, rig->canvas, (TextRuler){0});
    scene_draw(&rig->list, &rig->scene);
    assert_int_equal(find_ghost(rig)->color & 0xFF, 128);
    assert_in_range((int)(find_ghost(rig)->rect.y - list_find_text(&rig->list, "Ada")->rect.y), 1,
                    24);
}

static void a_ghost_out_of_view_is_marked_at_that_edge(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "Above", GHOST_RIVAL, 1200);
    rig_add_ghost(rig, "Below", GHOST_RIVAL, -700);
    rig_draw(rig);
    assert_null(find_ghost(rig));
    assert_in_range((int)list_find_text(&rig->list, "12 m")->rect.y, 0, 100);
    assert_in_range((int)list_find_text(&rig->list, "7 m")->rect.y, 500, 600);
}

static void a_ghost_waits_for_the_start_and_fades_once_it_stops(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "Ada", GHOST_RIVAL, 0);
    for (unsigned started = 0; started < 2; started++) {
        rig_play(rig, KEYS_NONE, started);
        for (int i = 0; i < 60; i++) {
            avatar_step(&rig->avatars[0], &rig->state, &rig->course->sim);
        }
        rig_draw(rig);
        assert_int_equal(find_ghost(rig) == NULL, started);
    }
}

static void a_towers_ledges_are_drawn_over_the_tags(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    rig_add_ghost(rig, "MightyPuma29 (bot)", GHOST_RIVAL, 200);
    draw_begin(&rig->list, rig->canvas, (TextRuler){0});
    scene_draw(&rig->list, &rig->scene);
    const DrawCommand *tag = list_find_text(&rig->list, "MightyPuma29 (bot)");
    assert_non_null(tag);
    assert_true(tag < list_find_sprite(&rig->list, SPRITE_SOLID, SPRITE_SOLID_FRAMES));
}

static void the_best_line_lies_at_the_best_height(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_CLASSIC, 1));
    rig->scene.marks = &(SceneMark){250, "Your best", GHOST_OWN_BEST};
    rig->scene.mark_count = 1;
    rig_draw(rig);
    /* Height 0 is 500 down the view, and the words stand on the line. */
    assert_in_range((int)list_find_text(&rig->list, "Your best 2.50 m")->rect.y, 230, 250);
}

static void no_line_strikes_through_the_words_of_another(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_CLASSIC, 1));
    const SceneMark marks[] = {{250, "Your best", GHOST_OWN_BEST}, {262, "Ada", GHOST_RIVAL}};
    const char *const labels[] = {"Your best 2.50 m", "Ada 2.62 m"};
    rig->scene.marks = marks;
    rig->scene.mark_count = COUNT_OF(marks);
    rig_draw(rig);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        Rect words = list_find_text(&rig->list, labels[i])->rect;
        words.y -= words.h / 2;
        Color other_line = list_find_text(&rig->list, labels[1 - i])->color;
        unsigned dashes = 0;
        for (uint32_t j = 0; j < rig->list.count; j++) {
            const DrawCommand *command = &rig->list.commands[j];
            if (command->kind == DRAW_FILL && command->color == other_line) {
                assert_false(rect_overlaps(command->rect, words));
                dashes++;
            }
        }
        assert_true(dashes > 10);
    }
}

static void pick_ups_vanish_and_open_the_door_and_the_goal(G_GNUC_UNUSED void **state) {
    const LevelBox boxes[] = {{.kind = BOX_COIN, 150, 40, 16, 16},
                              {.kind = BOX_KEY, 200, 40, 16, 16},
                              {.kind = BOX_DOOR, 400, 32, 32, 96}};
    AUTO(Rig) rig = rig_new(rig_level(800, boxes, COUNT_OF(boxes)));
    for (unsigned taken = 0; taken < 2; taken++) {
        rig_play(rig, KEYS_RIGHT, taken * 40);
        draw_begin(&rig->list, rig->canvas, (TextRuler){0});
        scene_draw(&rig->list, &rig->scene);
        assert_int_equal(!list_find_sprite(&rig->list, SPRITE_COIN, SPRITE_COIN_FRAMES), taken);
        assert_int_equal(!list_find_sprite(&rig->list, SPRITE_KEY, 1), taken);
        assert_int_equal(!list_find_sprite(&rig->list, SPRITE_DOOR, 1), taken);
        assert_int_equal(!list_find_sprite(&rig->list, SPRITE_FLAG_SHUT, 1), taken);
    }
}

static void
a_marker_points_to_the_last_coin_behind_and_then_to_the_goal(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(3000, &(LevelBox){.kind = BOX_COIN, 20, 40, 16, 16}, 1));
    rig_play(rig, KEYS_RIGHT, 300);
    rig_draw(rig);
    assert_true(list_find_sprite(&rig->list, SPRITE_POINTER + DIRECTION_LEFT, 1)->rect.x < 50);
    rig_play(rig, KEYS_LEFT, 330);
    rig_draw(rig);
    assert_true(list_find_sprite(&rig->list, SPRITE_POINTER + DIRECTION_RIGHT, 1)->rect.x > 750);
}

static void stacked_ground_has_turf_only_on_top(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, &(LevelBox){.kind = BOX_SOLID, 320, 32, 64, 64}, 1));
    rig_draw(rig);
    unsigned pieces = 0;
    for (uint32_t i = 0; i < rig->list.count; i++) {
        DrawCommand command = rig->list.commands[i];
        if (command.sprite - (unsigned)SPRITE_TURF < SPRITE_TURF_FRAMES) {
            bool on_block = command.rect.x >= 320 && command.rect.x < 384;
            assert_float_equal(command.rect.y, on_block ? 600 - 96 : 600 - 32, 0);
            pieces++;
        }
    }
    assert_int_equal(pieces, 800 / 16);
}

static void the_densest_level_leaves_room_for_the_runner_and_the_clock(G_GNUC_UNUSED void **state) {
    g_autoptr(GArray) boxes = g_array_new(false, false, sizeof(LevelBox));
    for (int32_t y = 128; y < 590; y += 12) {
        for (int32_t x = 0; x < 1430; x += 12) {
            g_array_append_val(boxes, ((LevelBox){.kind = BOX_SOLID, x, y, 6, 6}));
        }
    }
    AUTO(Rig) rig = rig_new(rig_level(1440, &g_array_index(boxes, LevelBox, 0), boxes->len));
    rig->canvas = canvas_fit_whole(VIEW_WIDTH + 2 * VIEW_MAX_MARGIN, VIEW_HEIGHT);
    assert_int_equal(rig_runner(rig).sprite, SPRITE_RUNNER_IDLE);
    assert_non_null(list_find_text(&rig->list, "0:00.00"));
}

static void a_climb_shows_every_zone_and_kind_of_platform(G_GNUC_UNUSED void **state) {
    static const unsigned wanted[] = {
        SPRITE_FAR,   SPRITE_FAR + 1, SPRITE_FAR + 2, SPRITE_FAR + 3, SPRITE_FAR + 4, SPRITE_SOLID,
        SPRITE_PLANK, SPRITE_LIFT,    SPRITE_CHUNK,   SPRITE_COIL,    SPRITE_WAVE};
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 7));
    AUTO(Run) run = bot_play(rig->course, (BotStyle){BOT_MAX_SKILL, 1, SIM_MAX_TICKS});
    bool seen[COUNT_OF(wanted)] = {0};
    for (size_t span = 0; span < run->content.inputs.count; span++) {
        Span held = run->content.inputs.spans[span];
        rig_play(rig, span_keys(held), span_ticks(held));
        rig_draw(rig);
        for (size_t i = 0; i < COUNT_OF(wanted); i++) {
            seen[i] |= list_find_sprite(&rig->list, wanted[i], 1) != NULL;
        }
    }
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_true(seen[i]);
    }
}

static void the_debug_overlay_shows_speeds_and_the_hash(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_CLASSIC, 1));
    rig_play(rig, KEYS_LEFT | KEYS_JUMP, 1);
    AUTO_FREE char *hash =
        g_strdup_printf("%016" G_GINT64_MODIFIER "x", sim_hash(&rig->state, &rig->course->sim));
    scene_draw_debug(&rig->list, &rig->scene);
    assert_non_null(list_find_text(&rig->list, hash));
    assert_non_null(list_find_text(&rig->list, "6.444"));
    assert_non_null(list_find_text(&rig->list, "-200.000"));
}

static void a_level_sounds_as_it_is_played(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, &(LevelBox){.kind = BOX_COIN, 150, 40, 16, 16}, 1));
    assert_int_equal(rig_play(rig, KEYS_JUMP, 5), sound_bit(SOUND_JUMP));
    assert_int_equal(rig_play(rig, KEYS_NONE, 5), 0);
    assert_int_equal(rig_play(rig, KEYS_JUMP, 5), sound_bit(SOUND_DOUBLE_JUMP));
    assert_int_equal(rig_play(rig, KEYS_NONE, 120), sound_bit(SOUND_LAND));
    assert_int_equal(rig_play(rig, KEYS_RIGHT, 600), sound_bit(SOUND_COIN) | sound_bit(SOUND_GOAL));
}

static void the_tide_warns_before_it_ends_a_run(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_RUSH, 1));
    assert_int_equal(rig_play(rig, KEYS_NONE, 60), 0);
    while (scene_tide_nearness(&rig->state, &rig->course->sim, SCENE_TIDE_WARNING_PX) < 0.5F) {
        rig_play(rig, KEYS_NONE, 1);
    }
    rig_draw(rig);
    assert_non_null(list_find_text(&rig->list, "TIDE RISING"));
    assert_int_equal(rig_play(rig, KEYS_NONE, 6000),
                     sound_bit(SOUND_TIDE_WARNING) | sound_bit(SOUND_FALL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_runner_and_platforms_are_in_front_of_a_thousand_ghosts),
        cmocka_unit_test(a_ghost_in_view_has_its_name_over_it),
        cmocka_unit_test(a_ghost_out_of_view_is_marked_at_that_edge),
        cmocka_unit_test(a_ghost_waits_for_the_start_and_fades_once_it_stops),
        cmocka_unit_test(a_towers_ledges_are_drawn_over_the_tags),
        cmocka_unit_test(the_best_line_lies_at_the_best_height),
        cmocka_unit_test(no_line_strikes_through_the_words_of_another),
        cmocka_unit_test(pick_ups_vanish_and_open_the_door_and_the_goal),
        cmocka_unit_test(a_marker_points_to_the_last_coin_behind_and_then_to_the_goal),
        cmocka_unit_test(stacked_ground_has_turf_only_on_top),
        cmocka_unit_test(the_densest_level_leaves_room_for_the_runner_and_the_clock),
        cmocka_unit_test(a_climb_shows_every_zone_and_kind_of_platform),
        cmocka_unit_test(the_debug_overlay_shows_speeds_and_the_hash),
        cmocka_unit_test(a_level_sounds_as_it_is_played),
        cmocka_unit_test(the_tide_warns_before_it_ends_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
