/* How the acrobat, the ascent and their kinds of box look and sound. */
#include "rig.h"

#include "base/macros.h"
#include "support/check.h"
#include "view/sprites.h"

#include <glib.h>

static bool shows(Rig *rig, unsigned first, unsigned count) {
    rig_draw(rig);
    return list_find_sprite(&rig->list, first, count) != NULL;
}

static void each_kind_of_box_has_its_own_picture(G_GNUC_UNUSED void **state) {
    static const struct {
        BoxKind kind;
        unsigned first, count;
    } kinds[] = {
        {BOX_HAZARD, SPRITE_SPIKES, SPRITE_SPIKES_FRAMES},
        {BOX_CHECKPOINT, SPRITE_LAMP, SPRITE_LAMP_FRAMES},
        {BOX_SPRING, SPRITE_COIL, 1},
        {BOX_CRUMBLING, SPRITE_CHUNK, SPRITE_CHUNK_FRAMES},
        {BOX_MOVING, SPRITE_ROTOR, SPRITE_ROTOR_FRAMES},
        {BOX_BOOSTER, SPRITE_CHEVRON, SPRITE_CHEVRON_FRAMES},
        {BOX_ICE, SPRITE_ICE, SPRITE_ICE_FRAMES},
        {BOX_WIND, SPRITE_GUST, SPRITE_GUST_FRAMES},
        {BOX_ORB, SPRITE_ORB, SPRITE_ORB_FRAMES},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        LevelBox box = {
            kinds[i].kind, 400, 100, 96, 32, .travel_px = kinds[i].kind == BOX_MOVING ? 90 : 0};
        AUTO(Rig) rig = rig_new(rig_acrobat_level(800, 600, &box, 1));
        for (size_t other = 0; other < COUNT_OF(kinds); other++) {
            assert_int_equal(shows(rig, kinds[other].first, kinds[other].count), other == i);
        }
    }
}

static void spikes_point_away_from_what_they_are_fixed_to(G_GNUC_UNUSED void **state) {
    /* Up, right, down and left, around one block. */
    static const LevelBox spikes[] = {{.kind = BOX_HAZARD, 400, 300, 100, 16},
                                      {.kind = BOX_HAZARD, 500, 200, 16, 100},
                                      {.kind = BOX_HAZARD, 400, 184, 100, 16},
                                      {.kind = BOX_HAZARD, 384, 200, 16, 100}};
    for (unsigned side = 0; side < COUNT_OF(spikes); side++) {
        const LevelBox boxes[] = {{.kind = BOX_SOLID, 400, 200, 100, 100}, spikes[side]};
        AUTO(Rig) rig = rig_new(rig_acrobat_level(800, 600, boxes, 2));
        for (unsigned other = 0; other < COUNT_OF(spikes); other++) {
            assert_int_equal(shows(rig, SPRITE_SPIKES + other, 1), other == side);
        }
    }
}

static void a_checkpoint_lights_up_and_an_orb_goes_out(G_GNUC_UNUSED void **state) {
    static const LevelBox boxes[] = {{.kind = BOX_CHECKPOINT, 140, 32, 32, 64},
                                     {.kind = BOX_ORB, 60, 150, 200, 32}};
    AUTO(Rig) rig = rig_new(rig_acrobat_level(800, 600, boxes, 2));
    assert_true(shows(rig, SPRITE_LAMP, 1));
    assert_true(rig_play(rig, KEYS_RIGHT, 12) & sound_bit(SOUND_CHECKPOINT));
    assert_false(shows(rig, SPRITE_LAMP, 1));
    SoundSet heard = rig_play(rig, KEYS_JUMP, 8) | rig_play(rig, KEYS_NONE, 1);
    assert_true((heard | rig_play(rig, KEYS_JUMP, 14)) & sound_bit(SOUND_ORB));
    assert_false(shows(rig, SPRITE_ORB, SPRITE_ORB_FRAMES));
}

static void speed_is_seen_and_heard(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_acrobat_level(3000, 600, NULL, 0));
    assert_int_equal(rig_play(rig, KEYS_RIGHT, 4), 0);
    assert_true(shows(rig, SPRITE_RUNNER_RUN, SPRITE_RUNNER_RUN_FRAMES));
    assert_false(shows(rig, SPRITE_GHOST, SPRITE_GHOST_FRAMES));
    assert_int_equal(rig_play(rig, KEYS_RIGHT, 60), sound_bit(SOUND_SPRINT));
    assert_int_equal(rig_play(rig, KEYS_RIGHT, 60), 0);
    assert_true(shows(rig, SPRITE_RUNNER_SPRINT, SPRITE_RUNNER_SPRINT_FRAMES));
    assert_true(shows(rig, SPRITE_GHOST, SPRITE_GHOST_FRAMES));
    rig->scene.reduced_motion = true;
    assert_false(shows(rig, SPRITE_GHOST, SPRITE_GHOST_FRAMES));
    assert_int_equal(rig_play(rig, KEYS_LEFT, 2), sound_bit(SOUND_SKID));
    assert_true(shows(rig, SPRITE_RUNNER_SKID, SPRITE_RUNNER_SKID_FRAMES));
    assert_false(rig_runner(rig).flipped);
}

static void a_kick_faces_away_from_its_wall(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig =
        rig_new(rig_acrobat_level(800, 600, &(LevelBox){.kind = BOX_SOLID, 180, 32, 64, 400}, 1));
    rig_play(rig, KEYS_RIGHT | KEYS_JUMP, 18);
    rig_play(rig, KEYS_RIGHT, 1);
    assert_true(rig_play(rig, KEYS_RIGHT | KEYS_JUMP, 2) & sound_bit(SOUND_KICK));
    assert_true(shows(rig, SPRITE_RUNNER_KICK, SPRITE_RUNNER_KICK_FRAMES));
    assert_true(rig_runner(rig).flipped);
}

static void a_combo_counts_on_the_hud_and_climbs_in_pitch(G_GNUC_UNUSED void **state) {
    LevelBox rungs[COMBO_NOTES + 1];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(rungs); i++) {
        rungs[i] = (LevelBox){.kind = BOX_ONEWAY, 0, 96 + 80 * i, 6000, 16};
    }
    AUTO(Rig) rig = rig_new(rig_acrobat_level(8000, 2000, rungs, COUNT_OF(rungs)));
    for (unsigned step = 0; step < COUNT_OF(rungs); step++) {
        SoundSet heard = rig_play(rig, KEYS_JUMP, 20);
        while (!rig->state.body.on_ground) {
            heard |= rig_play(rig, KEYS_NONE, 1);
        }
        unsigned note = step < COMBO_NOTES ? step : COMBO_NOTES / 2;
        assert_int_equal(heard >> SOUND_COMBO_1, 1U << note);
    }
    rig_draw(rig);
    assert_non_null(list_find_text(&rig->list, "×9"));
    rig_play(rig, KEYS_NONE, 180);
    rig_draw(rig);
    assert_null(list_find_text(&rig->list, "×9"));
}

static void the_combo_is_below_the_pick_ups_the_goal_and_the_gap(G_GNUC_UNUSED void **state) {
    const LevelBox coin = {.kind = BOX_COIN, 700, 40, 16, 16};
    AUTO(Rig) rig = rig_new(rig_acrobat_level(800, 600, &coin, 1));
    SimState rival = rig->state;
    rig_add_ghost(rig, "a", GHOST_RIVAL, 32);
    rig_play(rig, KEYS_NONE, 1);
    sim_advance(&rival, &rig->course->sim, KEYS_NONE, 1, NULL);
    avatar_reset(&rig->avatars[0], &rival, &rig->course->sim);
    rig->scene.goal = (SceneGoal){"Bronze", &(RunResult){.ticks = 600}};
    rig->animation.combo.count = 3;
    rig_draw(rig);
    const DrawCommand *gap = list_find_text(&rig->list, "0.0 s");
    const DrawCommand *combo = list_find_text(&rig->list, "×3");
    assert_true(combo->rect.y - gap->rect.y > (combo->rect.h + gap->rect.h) / 2);
}

static void each_zone_has_its_own_scenery_and_name_in_a_short_list(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(course_new_climb(MODE_ASCENT, 1));
    const TowerRules *tower = &rig->course->sim.rules->towers[MODE_ASCENT];
    uint32_t seen = 0;
    for (unsigned zone = 0; zone < tower->zone_count; zone++) {
        rig_move_runner(rig, 400, tower->zones[zone].from_px + PIECE_HEIGHT_PX);
        rig_play(rig, KEYS_NONE, 20);
        rig_draw(rig);
        uint32_t bit = 1U << (list_find_sprite(&rig->list, SPRITE_FAR, SPRITE_FAR_FRAMES)->sprite -
                              SPRITE_FAR);
        assert_false(seen & bit);
        seen |= bit;
        assert_true(zone == 0 || list_find_text(&rig->list, tower->zones[zone].name));
        assert_in_range(rig->list.count, 20, 400);
    }
}

static void reduced_motion_stills_wind_boosters_and_orbs(G_GNUC_UNUSED void **state) {
    static const LevelBox boxes[] = {{.kind = BOX_WIND, 300, 32, 200, 300},
                                     {.kind = BOX_BOOSTER, 500, 32, 96, 32},
                                     {.kind = BOX_ORB, 600, 200, 32, 32}};
    AUTO(Rig) rig = rig_new(rig_acrobat_level(800, 600, boxes, COUNT_OF(boxes)));
    rig->scene.reduced_motion = true;
    rig_draw(rig);
    AUTO_FREE DrawList *before = memory_copy(&rig->list, sizeof rig->list);
    rig_play(rig, KEYS_NONE, 17);
    rig_draw(rig);
    for (uint32_t i = 0; i < before->count; i++) {
        const DrawCommand *command = &before->commands[i];
        if (command->kind == DRAW_SPRITE && command->sprite >= SPRITE_HAT) {
            assert_int_equal(command->sprite, rig->list.commands[i].sprite);
            assert_memory_equal(&command->rect, &rig->list.commands[i].rect, sizeof(Rect));
        }
    }
}

static void a_hint_shows_when_the_runner_is_near(G_GNUC_UNUSED void **state) {
    static const LevelHint hints[] = {{1000, 200, "Look\nout"}, {0}};
    AUTO(Rig) rig = rig_new(rig_acrobat_level(3000, 600, NULL, 0));
    rig->scene.hints = hints;
    rig_draw(rig);
    assert_null(list_find_text(&rig->list, "Look"));
    rig_move_runner(rig, 800, 32);
    rig_draw(rig);
    assert_true(list_find_text(&rig->list, "Look")->rect.y <
                list_find_text(&rig->list, "out")->rect.y);
}

static void
on_a_phone_no_edge_or_wall_cuts_a_hint_whose_place_is_in_view(G_GNUC_UNUSED void **state) {
    static const LevelHint hints[] = {{1380, 200, "Hold jump to go higher."}, {0}};
    AUTO(Rig) rig = rig_new(rig_acrobat_level(3000, 600, NULL, 0));
    rig->canvas = canvas_fit((Display){360, 740, .touch = true});
    rig->scene.hints = hints;
    rig_move_runner(rig, 1000, 32);
    rig_draw(rig);
    const DrawCommand *text = list_find_text(&rig->list, hints[0].text);
    assert_true(rect_right(text->rect) < rig->canvas.width);
    assert_true(text > list_find_sprite(&rig->list, SPRITE_TURF, SPRITE_TURF_FRAMES));
}

static void each_built_in_level_makes_a_short_list_at_its_hints(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO(Rig) rig = rig_new(course_new_builtin(level_builtin_at(i)->name));
        rig->scene.hints = rig->course->hints;
        for (const LevelHint *hint = rig->scene.hints; hint && hint->text; hint++) {
            AUTO_FREE char *line = g_strndup(hint->text, strcspn(hint->text, "\n"));
            rig_move_runner(rig, hint->x_px, hint->y_px - 100);
            rig_draw(rig);
            assert_non_null(list_find_text(&rig->list, line));
            assert_in_range(rig->list.count, 20, 700);
        }
    }
}

static void a_look_is_a_hat_and_an_unknown_one_is_plain(G_GNUC_UNUSED void **state) {
    AUTO(Rig) rig = rig_new(rig_level(800, NULL, 0));
    for (unsigned look = LOOK_PLAIN; look <= LOOK_COUNT; look++) {
        rig->scene.look = (Look)look;
        rig_draw(rig);
        const DrawCommand *hat = list_find_sprite(&rig->list, SPRITE_HAT, SPRITE_HAT_FRAMES);
        assert_int_equal(hat ? hat->sprite - SPRITE_HAT + 1 : LOOK_PLAIN, look % LOOK_COUNT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_box_has_its_own_picture),
        cmocka_unit_test(spikes_point_away_from_what_they_are_fixed_to),
        cmocka_unit_test(a_checkpoint_lights_up_and_an_orb_goes_out),
        cmocka_unit_test(speed_is_seen_and_heard),
        cmocka_unit_test(a_kick_faces_away_from_its_wall),
        cmocka_unit_test(a_combo_counts_on_the_hud_and_climbs_in_pitch),
        cmocka_unit_test(the_combo_is_below_the_pick_ups_the_goal_and_the_gap),
        cmocka_unit_test(each_zone_has_its_own_scenery_and_name_in_a_short_list),
        cmocka_unit_test(reduced_motion_stills_wind_boosters_and_orbs),
        cmocka_unit_test(a_hint_shows_when_the_runner_is_near),
        cmocka_unit_test(on_a_phone_no_edge_or_wall_cuts_a_hint_whose_place_is_in_view),
        cmocka_unit_test(each_built_in_level_makes_a_short_list_at_its_hints),
        cmocka_unit_test(a_look_is_a_hat_and_an_unknown_one_is_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
