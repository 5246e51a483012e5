/* Says who the ghosts are: a name over each one in view, and a marker at the edge for the rest.
 * On a tower only the nearest above and below have one, so that the way ahead stays clear.
 * Another marker points the way through a level. Labels step aside for each other, and one that
 * finds no room is left out. */
#include "view/layers.h"

#include "view/widgets.h"

enum {
    MAX_LABELS = 16,
    LABEL_HEIGHT = 18,
    NAME_WIDTH = 260,
    POINTER_ROOM = 20,
    EDGE_GAP = 4,
    BELOW_HUD = 130,
};

typedef struct {
    Rect taken[MAX_LABELS];
    size_t count;
    Rect frame;    /* of the route */
    Rect top;      /* its top edge, between the HUD's blocks */
    float highest; /* that a marker at a side may be */
    float bottom;  /* of what the screen leaves uncovered */
} TagLayout;

/* Moves `rect` up or down until it is clear of the labels so far, and takes that place. */
static bool find_room(TagLayout *layout, Rect *rect, bool upwards) {
    for (unsigned tries = 0; tries < 2 && layout->count < MAX_LABELS; tries++) {
        size_t hit = 0;
        while (hit < layout->count &&
               !rect_overlaps(rect_inset(*rect, 0, 0.5F), layout->taken[hit])) {
            hit++;
        }
        if (hit == layout->count) {
            layout->taken[layout->count++] = *rect;
            return true;
        }
        rect->y = upwards ? layout->taken[hit].y - rect->h : rect_bottom(layout->taken[hit]);
    }
    return false;
}

/* Labels do not shrink with the world, so on a small one they are as small as can be read. */
static float label_size(const DrawList *list) {
    return list->canvas.compact ? (float)CANVAS_MIN_TEXT : (float)TEXT_SMALL;
}

static float name_width(const DrawList *list, const char *name) {
    return fminf(draw_text_width(list, name, label_size(list)), NAME_WIDTH);
}

static void draw_name(DrawList *list, TagLayout *layout, Rect body, const char *name, Color color) {
    Rect frame = layout->frame;
    Rect rect = {0, body.y - (list->canvas.compact ? 19 : 24), name_width(list, name) + 6,
                 LABEL_HEIGHT - 2};
    rect.x = float_clamp(rect_middle_x(body) - rect.w / 2, frame.x, rect_right(frame) - rect.w);
    if (find_room(layout, &rect, true) && (!list->canvas.compact || rect.y >= frame.y)) {
        draw_plate(list, rect, color_fade(COLOR_INK, 0.4F * color_opacity(color)));
        draw_text(list, rect_middle_x(rect), rect_middle_y(rect), name,
                  (TextStyle){label_size(list), color, ALIGN_CENTER, NAME_WIDTH, true});
    }
}

/* For something that is out of view. */
static Direction direction_of(const TagLayout *layout, Rect target) {
    Rect frame = layout->frame;
    float beyond_x = fmaxf(frame.x - rect_right(target), target.x - rect_right(frame));
    float beyond_y = fmaxf(frame.y - rect_bottom(target), target.y - rect_bottom(frame));
    if (beyond_y >= beyond_x) {
        return target.y < frame.y ? DIRECTION_UP : DIRECTION_DOWN;
    }
    return target.x < frame.x ? DIRECTION_LEFT : DIRECTION_RIGHT;
}

/* Finds a marker of this size its place, at the edge nearest to a target that is out of view. */
static bool find_edge(TagLayout *layout, Rect target, Rect *marker) {
    bool up = direction_of(layout, target) == DIRECTION_UP;
    Rect frame = rect_inset(up ? layout->top : layout->frame, EDGE_GAP, EDGE_GAP);
    float top = up ? frame.y : layout->highest;
    marker->x =
        float_clamp(rect_middle_x(target) - marker->w / 2, frame.x, rect_right(frame) - marker->w);
    marker->y = float_clamp(target.y, top, layout->bottom - EDGE_GAP - marker->h);
    return find_room(layout, marker, rect_bottom(*marker) + 2 * marker->h > layout->bottom);
}

static void draw_marker(DrawList *list, TagLayout *layout, Rect body, float metres,
                        const char *name, Color color) {
    AUTO_FREE char *distance = text_format("%d m", (int)(metres + 0.5F));
    float distance_width = draw_text_width(list, distance, label_size(list));
    Rect rect = {0, 0, POINTER_ROOM + name_width(list, name) + distance_width + 16,
                 LABEL_HEIGHT + 4};
    if (find_edge(layout, body, &rect)) {
        float y = rect_middle_y(rect);
        float opacity = color_opacity(color);
        draw_plate(list, rect_inset(rect, 0, 1), color_fade(COLOR_INK, 0.55F * opacity));
        draw_sprite_centred(list, SPRITE_POINTER + direction_of(layout, body), rect.x + 12, y,
                            color);
        draw_text(list, rect.x + POINTER_ROOM + 4, y, name,
                  (TextStyle){label_size(list), color, .max_width = NAME_WIDTH});
        draw_text(
            list, rect_right(rect) - 6, y, distance,
            (TextStyle){label_size(list), color_fade(COLOR_MUTED, opacity), .align = ALIGN_RIGHT});
    }
}

/* What a level asks for next: the key, then the coins, then the goal. */
static BoxKind objective_of(const Level *level, const LevelProgress *progress) {
    if (level->pickup_count > level->coin_count && !progress->has_key) {
        return BOX_KEY;
    }
    return progress->coins < level->coin_count ? BOX_COIN : BOX_GOAL;
}

/* Points the way to the nearest such thing, unless one is in view. */
static void draw_objective(DrawList *list, TagLayout *layout, const Camera *camera,
                           const Scene *scene) {
    static const unsigned signs[BOX_KIND_COUNT] = {
        [BOX_COIN] = SPRITE_COIN, [BOX_KEY] = SPRITE_KEY, [BOX_GOAL] = SPRITE_ICON + ICON_FLAG - 1};
    const Level *level = scene->course->level;
    BoxKind kind = objective_of(level, &scene->state->progress);
    Rect nearest = {0};
    float shortest = 2 * LEVEL_MAX_SIDE_PX;
    for (uint32_t number = 0; number < level->plan.box_count; number++) {
        if (level->plan.boxes[number].kind != kind ||
            (kind != BOX_GOAL && level_progress_has(&scene->state->progress, number))) {
            continue;
        }
        Rect rect = camera_box_rect(camera, &level->plan.boxes[number]);
        float distance = fabsf(rect.x - VIEW_WIDTH / 2.0F) + fabsf(rect.y - VIEW_HEIGHT / 2.0F);
        if (rect_overlaps(rect, camera->frame)) {
            return;
        }
        if (distance < shortest) {
            shortest = distance;
            nearest = camera_to_canvas(camera, rect);
        }
    }
    Rect marker = {0, 0, 56, 28};
    if (find_edge(layout, nearest, &marker)) {
        float y = rect_middle_y(marker);
        float side = direction_of(layout, nearest) == DIRECTION_RIGHT ? 1 : -1;
        draw_plate(list, marker, color_fade(COLOR_INK, 0.7F));
        draw_sprite_centred(list, signs[kind], rect_middle_x(marker) - 9 * side, y, COLOR_WHITE);
        draw_sprite_centred(list, SPRITE_POINTER + direction_of(layout, nearest),
                            rect_middle_x(marker) + 17 * side, y, COLOR_WHITE);
    }
}

static TagLayout layout_of(const Canvas *canvas, const Scene *scene) {
    SceneLayout parts = scene_layout(canvas);
    TagLayout layout = {.frame = parts.route,
                        .top = parts.route,
                        .highest = parts.route.y + EDGE_GAP,
                        .bottom = rect_bottom(parts.route) - scene->covered};
    if (!canvas->compact) {
        layout.top = rect_inset(parts.route, rect_right(parts.score) - parts.route.x, 0);
        layout.highest = BELOW_HUD;
    }
    return layout;
}

static Rect body_of(const Camera *camera, const Avatar *avatar, const Scene *scene) {
    return camera_to_canvas(camera, camera_avatar_rect(camera, avatar, scene->course));
}

static bool has_tag(const SceneGhost *ghost) {
    return ghost->kind != GHOST_CROWD && ghost->name && runner_opacity(ghost->avatar) > 0;
}

static bool has_marker(const Scene *scene, const Camera *camera, Rect frame,
                       const SceneGhost *ghost) {
    int64_t own_y = scene->animation->avatar.to.y;
    int64_t gap = ghost->avatar->to.y - own_y;
    for (size_t i = 0; i < scene->ghost_count && !scene->course->level; i++) {
        const SceneGhost *other = &scene->ghosts[i];
        if (!has_tag(other)) {
            continue;
        }
        int64_t other_gap = other->avatar->to.y - own_y;
        bool is_nearer = int_abs(other_gap) < int_abs(gap) || (other_gap == gap && other < ghost);
        if (is_nearer && (other_gap > 0) == (gap > 0) &&
            !rect_overlaps(body_of(camera, other->avatar, scene), frame)) {
            return false;
        }
    }
    return ghost->kind != GHOST_PACER;
}

void name_tags_draw(DrawList *list, const Camera *camera, const Scene *scene) {
    Rect own = body_of(camera, &scene->animation->avatar, scene);
    TagLayout layout = layout_of(&list->canvas, scene);
    layout.taken[layout.count++] = rect_inset(own, 0, -2); /* nothing is written over the runner */
    if (scene->course->level) {
        draw_objective(list, &layout, camera, scene);
    }
    for (size_t i = 0; i < scene->ghost_count && scene->ghost_opacity > 0; i++) {
        const SceneGhost *ghost = &scene->ghosts[i];
        if (!has_tag(ghost)) {
            continue;
        }
        Rect body = body_of(camera, ghost->avatar, scene);
        float presence = runner_opacity(ghost->avatar) * (1 - ghost->faded);
        float opacity = presence * fminf(1, 0.5F + scene->ghost_opacity);
        Color color = color_fade(scene_ghost_color(ghost->kind, i), opacity);
        if (rect_overlaps(body, layout.frame)) {
            draw_name(list, &layout, body, ghost->name, color);
        } else if (has_marker(scene, camera, layout.frame, ghost)) {
            float across = scene->course->level ? fabsf(body.x - own.x) : 0;
            float metres = fmaxf(across, fabsf(body.y - own.y)) / camera->zoom / 100;
            draw_marker(list, &layout, body, metres, ghost->name, color);
        }
    }
}
