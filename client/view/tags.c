/* Says who the ghosts are: a name over each one in view, and a marker at the edge for the rest.
 * Labels step aside for each other, and one that finds no room is left out. */
#include "view/layers.h"

#include "view/label.h"

enum {
    MAX_LABELS = 16,
    LABEL_HEIGHT = 18,
    NAME_WIDTH = 120,
    POINTER_ROOM = 20,
    EDGE_TOP = 4,
    EDGE_BOTTOM = VIEW_HEIGHT - 26,
};

typedef struct {
    Rect taken[MAX_LABELS];
    size_t count;
} Placed;

/* Moves `rect` up or down until it is clear of the labels so far, and takes that place. */
static bool find_room(Placed *placed, Rect *rect, bool upwards) {
    for (unsigned tries = 0; tries < 3 && placed->count < MAX_LABELS; tries++) {
        size_t hit = 0;
        while (hit < placed->count &&
               !rect_overlaps(rect_inset(*rect, 0, 0.5F), placed->taken[hit])) {
            hit++;
        }
        if (hit == placed->count) {
            placed->taken[placed->count++] = *rect;
            return true;
        }
        rect->y = upwards ? placed->taken[hit].y - rect->h : rect_bottom(placed->taken[hit]);
    }
    return false;
}

static float name_width(const DrawList *list, const char *name) {
    return least(draw_text_width(list, name, TEXT_SMALL), NAME_WIDTH);
}

static void draw_name(DrawList *list, Placed *placed, Rect body, const char *name, Color color) {
    Rect frame = draw_bounds(list);
    Rect rect = {0, body.y - 24, name_width(list, name) + 6, LABEL_HEIGHT - 2};
    rect.x = clamp(rect_middle_x(body) - rect.w / 2, frame.x, rect_right(frame) - rect.w);
    if (find_room(placed, &rect, true)) {
        draw_text(list, rect_middle_x(rect), rect_middle_y(rect), name,
                  (TextStyle){TEXT_SMALL, color, ALIGN_CENTER, NAME_WIDTH, true});
    }
}

static void draw_marker(DrawList *list, Placed *placed, Rect body, float metres, const char *name,
                        Color color) {
    Rect frame = rect_inset(draw_bounds(list), 6, 0);
    Towards towards = rect_bottom(body) <= 0  ? TOWARDS_UP
                      : body.y >= VIEW_HEIGHT ? TOWARDS_DOWN
                      : body.x < 0            ? TOWARDS_LEFT
                                              : TOWARDS_RIGHT;
    Label distance = {0};
    label_add_number(&distance, (int64_t)(metres + 0.5F), 0);
    label_add(&distance, " m");
    float distance_width = draw_text_width(list, distance.text, TEXT_SMALL);
    Rect rect = {0, 0, POINTER_ROOM + name_width(list, name) + distance_width + 16,
                 LABEL_HEIGHT + 4};
    if (towards == TOWARDS_UP) {
        frame = rect_inset(frame, list->margin - hud_reach(list) + HUD_INSET + HUD_BLOCK_WIDTH, 0);
    }
    float top = towards == TOWARDS_UP ? EDGE_TOP : VIEW_HEIGHT / 3.0F;
    rect.x = clamp(rect_middle_x(body) - rect.w / 2, frame.x, rect_right(frame) - rect.w);
    rect.y = clamp(body.y, top, EDGE_BOTTOM);
    if (find_room(placed, &rect, towards == TOWARDS_DOWN)) {
        float y = rect_middle_y(rect);
        float opacity = (float)(color & 0xFFU) / 255;
        draw_plate(list, rect_inset(rect, 0, 1), color_fade(COLOR_INK, 0.55F * opacity));
        draw_sprite_centred(list, SPRITE_POINTER + towards, rect.x + 12, y, color);
        draw_text(list, rect.x + POINTER_ROOM + 4, y, name,
                  (TextStyle){TEXT_SMALL, color, .max_width = NAME_WIDTH});
        draw_text(list, rect_right(rect) - 6, y, distance.text,
                  (TextStyle){TEXT_SMALL, color_fade(COLOR_MUTED, opacity), .align = ALIGN_RIGHT});
    }
}

void tags_draw(DrawList *list, const Lens *lens, const Scene *scene) {
    Rect own = lens_figure(lens, &scene->stage->figure, scene->course);
    Placed placed = {{rect_inset(own, 0, -2)}, 1}; /* nothing is written over the runner */
    for (size_t i = 0; i < scene->ghost_count; i++) {
        const SceneGhost *ghost = &scene->ghosts[i];
        float presence = runner_presence(ghost->figure);
        if (ghost->kind == GHOST_CROWD || presence <= 0 || !ghost->name) {
            continue;
        }
        Rect body = lens_figure(lens, ghost->figure, scene->course);
        float opacity = presence * least(1, 0.5F + scene->ghost_opacity);
        Color color = color_fade(scene_ghost_color(ghost->kind, i), opacity);
        if (rect_overlaps(body, draw_bounds(list))) {
            draw_name(list, &placed, body, ghost->name, color);
        } else {
            float across = scene->course->level ? magnitude(body.x - own.x) : 0;
            float metres = most(across, magnitude(body.y - own.y)) / 100;
            draw_marker(list, &placed, body, metres, ghost->name, color);
        }
    }
}
