/* The overlay for developers: what collides with what, and the state in a trace's terms. */
#include "sim/names.h"
#include "view/layers.h"

enum {
    LINE_HEIGHT = 18,
    LINE_COUNT = 12,
    SPEED_TICKS = 8, /* the line from the body shows where it would be in this long */
};

static void draw_box(DrawList *list, Rect rect, bool blocks, bool stood_on) {
    draw_outline(list, rect, stood_on ? 2 : 1, blocks ? COLOR_RED : COLOR_LIME);
}

static void draw_boxes(DrawList *list, const Camera *camera, const Scene *scene) {
    const SimState *state = scene->state;
    const Level *level = scene->course->level;
    uint32_t floor = state->body.on_ground ? state->body.floor : SIM_NO_SUBJECT;
    if (level) {
        for (uint32_t number = 0; number < level->plan.box_count; number++) {
            const LevelBox *box = &level->plan.boxes[number];
            bool blocks =
                box->kind == BOX_SOLID || (box->kind == BOX_DOOR && !state->progress.has_key);
            draw_box(list, camera_box_rect(camera, box), blocks, number == floor);
        }
        return;
    }
    for (uint32_t id = state->climb.first; id < state->climb.end; id++) {
        const Platform *platform = climb_platform(&state->climb, id);
        Rect rect = camera_platform_rect(camera, platform, scene);
        draw_box(list, rect, platform->kind == PLATFORM_SOLID, id == floor);
        draw_formatted(list, rect.x, rect_bottom(rect) + 12,
                       (TextStyle){TEXT_SMALL, COLOR_MUTED, .shadow = true}, "%u %s", id,
                       sim_platform_names[platform->kind]);
    }
}

PRINTF_LIKE(4, 5)
static void draw_field(DrawList *list, Rect *row, const char *name, const char *format, ...) {
    AUTO_FREE char *value = TEXT_FORMAT_ARGUMENTS(format);
    float y = rect_middle_y(*row);
    draw_text(list, row->x, y, name, (TextStyle){TEXT_SMALL, .color = COLOR_MUTED});
    draw_text(list, rect_right(*row), y, value, (TextStyle){TEXT_SMALL, .align = ALIGN_RIGHT});
    row->y += row->h;
}

/* Rounded to thousandths as a trace does it. */
static double px_of(int64_t units) {
    return (double)floor_div(units * 1000 + SIM_UNITS_PER_PX / 2, SIM_UNITS_PER_PX) / 1000;
}

static void draw_fields(DrawList *list, const Scene *scene) {
    const SimState *state = scene->state;
    const Body *body = &state->body;
    Rect route = scene_layout(&list->canvas).route;
    Rect plate = {route.x + 10, list->canvas.compact ? route.y : 130, 206,
                  LINE_COUNT * LINE_HEIGHT + 12};
    Rect row = {plate.x + 8, plate.y + 6, plate.w - 16, LINE_HEIGHT};
    draw_plate(list, plate, color_fade(COLOR_INK, 0.8F));
    draw_field(list, &row, "tick", "%u", state->tick);
    draw_field(list, &row, "x", "%.3f", px_of(body->x));
    draw_field(list, &row, "y", "%.3f", px_of(body->y));
    draw_field(list, &row, "vx", "%.3f", px_of((int64_t)body->vx * SIM_TICKS_PER_SECOND));
    draw_field(list, &row, "vy", "%.3f", px_of((int64_t)body->vy * SIM_TICKS_PER_SECOND));
    draw_field(list, &row, "on_ground", "%d", body->on_ground);
    draw_field(list, &row, "on_wall", "%d", body->on_wall);
    draw_field(list, &row, "jumps_left", "%d", body->jumps_left);
    draw_field(list, &row, "coyote_left", "%d", body->coyote_left);
    draw_field(list, &row, "buffer_left", "%d", body->buffer_left);
    draw_field(list, &row, "pose", "%s", sim_pose_names[sim_pose(state, scene->course)]);
    draw_field(list, &row, "hash", "%016llx", (unsigned long long)sim_hash(state, scene->course));
}

static void draw_marks(DrawList *list, const Camera *camera, const Scene *scene) {
    const Body *body = &scene->state->body;
    Rect rect = camera_avatar_rect(camera, &scene->animation->avatar, scene->course);
    float x = rect_middle_x(rect);
    float y = rect_middle_y(rect);
    draw_boxes(list, camera, scene);
    draw_outline(list, rect, 1, COLOR_WHITE);
    draw_line(list, x, y, x + (float)(body->vx * SPEED_TICKS) / SIM_UNITS_PER_PX,
              y - (float)(body->vy * SPEED_TICKS) / SIM_UNITS_PER_PX, COLOR_MINT);
}

void scene_draw_debug(DrawList *list, const Scene *scene) {
    Camera camera = camera_of_scene(scene, &list->canvas);
    camera_draw(list, &camera, scene, draw_marks);
    draw_fields(list, scene);
}
