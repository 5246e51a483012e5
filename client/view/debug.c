/* The overlay for developers: what collides with what, and the state in a trace's terms. */
#include "view/scene.h"

#include "sim/names.h"
#include "view/label.h"
#include "view/lens.h"
#include "view/maths.h"
#include "view/shapes.h"

enum {
    LINE_HEIGHT = 18,
    LINE_COUNT = 12,
    SPEED_TICKS = 8, /* the line from the body shows where it would be in this long */
};

static void draw_box(DrawList *list, Rect rect, bool blocks, bool stood_on) {
    draw_outline(list, rect, stood_on ? 2 : 1, blocks ? COLOR_RED : COLOR_LIME);
}

static void draw_boxes(DrawList *list, const Lens *lens, const Scene *scene) {
    const SimState *state = scene->state;
    const Level *level = scene->course->level;
    uint32_t floor = state->body.on_ground ? state->body.floor : SIM_NO_SUBJECT;
    if (level) {
        for (uint32_t number = 0; number < level->plan.box_count; number++) {
            const LevelBox *box = &level->plan.boxes[number];
            bool blocks =
                box->kind == BOX_SOLID || (box->kind == BOX_DOOR && !state->quest.has_key);
            draw_box(list, lens_box(lens, box), blocks, number == floor);
        }
        return;
    }
    for (uint32_t id = state->climb.first; id < state->climb.end; id++) {
        const Platform *platform = climb_platform(&state->climb, id);
        Rect rect = lens_platform(lens, platform, scene);
        Label label = {0};
        label_add_number(&label, id, 0);
        label_add(&label, " ");
        label_add(&label, sim_platform_names[platform->kind]);
        draw_box(list, rect, platform->kind == PLATFORM_SOLID, id == floor);
        draw_text(list, rect.x, rect_bottom(rect) + 12, label.text,
                  (TextStyle){TEXT_SMALL, COLOR_MUTED, .shadow = true});
    }
}

static void draw_field(DrawList *list, Rect *row, const char *name, const char *value) {
    float y = rect_middle_y(*row);
    draw_text(list, row->x, y, name, (TextStyle){TEXT_SMALL, .color = COLOR_MUTED});
    draw_text(list, rect_right(*row), y, value, (TextStyle){TEXT_SMALL, .align = ALIGN_RIGHT});
    row->y += row->h;
}

static void draw_number(DrawList *list, Rect *row, const char *name, int64_t value,
                        unsigned decimals) {
    Label label = {0};
    label_add_number(&label, value, decimals);
    draw_field(list, row, name, label.text);
}

static int64_t thousandths_of_px(int64_t units) {
    return floor_div(units * 1000 + SIM_UNITS_PER_PX / 2, SIM_UNITS_PER_PX);
}

static void draw_fields(DrawList *list, const Scene *scene) {
    const SimState *state = scene->state;
    const Body *body = &state->body;
    Rect plate = {10 - list->margin, 130, 206, LINE_COUNT * LINE_HEIGHT + 12};
    Rect row = {plate.x + 8, plate.y + 6, plate.w - 16, LINE_HEIGHT};
    Label hash = {0};
    label_add_hex(&hash, sim_hash(state, scene->course));
    draw_plate(list, plate, color_fade(COLOR_INK, 0.8F));
    draw_number(list, &row, "tick", state->tick, 0);
    draw_number(list, &row, "x", thousandths_of_px(body->x), 3);
    draw_number(list, &row, "y", thousandths_of_px(body->y), 3);
    draw_number(list, &row, "vx", thousandths_of_px((int64_t)body->vx * SIM_TICKS_PER_SECOND), 3);
    draw_number(list, &row, "vy", thousandths_of_px((int64_t)body->vy * SIM_TICKS_PER_SECOND), 3);
    draw_number(list, &row, "on_ground", body->on_ground, 0);
    draw_number(list, &row, "on_wall", body->on_wall, 0);
    draw_number(list, &row, "jumps_left", body->jumps_left, 0);
    draw_number(list, &row, "coyote_left", body->coyote_left, 0);
    draw_number(list, &row, "buffer_left", body->buffer_left, 0);
    draw_field(list, &row, "pose", sim_pose_names[sim_pose(state, scene->course)]);
    draw_field(list, &row, "hash", hash.text);
}

void scene_draw_debug(DrawList *list, const Scene *scene) {
    Lens lens = lens_of(scene, list->margin);
    const Body *body = &scene->state->body;
    Rect rect = lens_figure(&lens, &scene->stage->figure, scene->course);
    float x = rect_middle_x(rect);
    float y = rect_middle_y(rect);
    draw_boxes(list, &lens, scene);
    draw_outline(list, rect, 1, COLOR_WHITE);
    draw_line(list, x, y, x + (float)(body->vx * SPEED_TICKS) / SIM_UNITS_PER_PX,
              y - (float)(body->vy * SPEED_TICKS) / SIM_UNITS_PER_PX, COLOR_MINT);
    draw_fields(list, scene);
}
