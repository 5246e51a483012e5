#include "rig.h"

#include "base/macros.h"
#include "support/check.h"
#include "view/sprites.h"

#include <glib.h>

Rig *rig_new(Course *course) {
    Rig *rig = g_new0(Rig, 1);
    rig->course = course;
    rig->canvas = canvas_fit_whole(VIEW_WIDTH, VIEW_HEIGHT);
    sim_start(&rig->state, &course->sim);
    scene_animation_reset(&rig->animation, &rig->state, &course->sim);
    rig->scene = (Scene){&course->sim,          &rig->state, &rig->animation,
                         .ghosts = rig->ghosts, .blend = 1,  .ghost_opacity = 0.5F};
    return rig;
}

void rig_free(Rig *rig) {
    course_unref(rig->course);
    g_free(rig);
}

static Course *level_of(MovementKind movement, int32_t width_px, int32_t height_px,
                        const LevelBox *boxes, size_t count) {
    const LevelBox usual[] = {{.kind = BOX_SOLID, 0, 0, width_px, 32},
                              {.kind = BOX_GOAL, width_px - 32, 32, 32, 64}};
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(LevelBox));
    g_array_append_vals(all, usual, COUNT_OF(usual));
    g_array_append_vals(all, boxes, (guint)count);
    LevelPlan plan = {
        movement, PIT_RESPAWN, width_px, height_px, 100, 32, &g_array_index(all, LevelBox, 0),
        all->len};
    AUTO(Error) error = NULL;
    Course *course = course_new_level("rig", &plan, RULES_FIRST_FIT, &error);
    assert_no_error(error);
    return course;
}

Course *rig_level(int32_t width_px, const LevelBox *boxes, size_t count) {
    return level_of(MOVEMENT_CLIMBER, width_px, 600, boxes, count);
}

Course *rig_acrobat_level(int32_t width_px, int32_t height_px, const LevelBox *boxes,
                          size_t count) {
    return level_of(MOVEMENT_ACROBAT, width_px, height_px, boxes, count);
}

void rig_move_runner(Rig *rig, int32_t x_px, int32_t y_px) {
    rig->state.body.x = SIM_PX((int64_t)x_px);
    rig->state.body.y = SIM_PX((int64_t)y_px);
    rig->state.body.on_ground = false;
    rig->state.clearance = SIM_NO_CLEARANCE;
    scene_animation_reset(&rig->animation, &rig->state, &rig->course->sim);
}

SoundSet rig_play(Rig *rig, SimKeys keys, unsigned ticks) {
    SoundSet heard = 0;
    for (unsigned i = 0; i < ticks; i++) {
        SimEvents events;
        sim_advance(&rig->state, &rig->course->sim, keys, 1, &events);
        scene_animation_step(&rig->animation, &rig->state, &rig->course->sim, &events);
        heard |= sounds_of_tick(&rig->animation, &rig->state, &rig->course->sim, &events);
    }
    return heard;
}

SceneGhost *rig_add_ghost(Rig *rig, const char *name, GhostKind kind, int32_t height_px) {
    size_t index = rig->scene.ghost_count++;
    SimState state = rig->state;
    state.height_px = height_px;
    state.body.y = SIM_PX((int64_t)height_px);
    avatar_reset(&rig->avatars[index], &state, &rig->course->sim);
    rig->ghosts[index] = (SceneGhost){&rig->avatars[index], name, .kind = kind};
    return &rig->ghosts[index];
}

void rig_draw(Rig *rig) {
    draw_begin(&rig->list, rig->canvas, (TextRuler){0});
    scene_draw(&rig->list, &rig->scene);
    scene_draw_hud(&rig->list, &rig->scene);
}

DrawCommand rig_runner(Rig *rig) {
    rig_draw(rig);
    const DrawCommand *runner =
        list_find_sprite(&rig->list, SPRITE_RUNNER_IDLE, SPRITE_TALL_RUNNER_FRAMES);
    g_assert(runner);
    return *runner;
}

const DrawCommand *list_find_sprite(const DrawList *list, unsigned first, unsigned count) {
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->commands[i].kind == DRAW_SPRITE && list->commands[i].sprite - first < count) {
            return &list->commands[i];
        }
    }
    return NULL;
}

const DrawCommand *list_find_text(const DrawList *list, const char *text) {
    for (uint32_t i = list->count; i-- > 0;) {
        const DrawCommand *command = &list->commands[i];
        if (command->kind == DRAW_TEXT && g_str_equal(draw_text_of(list, command), text)) {
            return command;
        }
    }
    return NULL;
}
