/* A level: ground whose boxes join up into one mass, ledges, pick-ups, doors and the goal. */
#include "view/layers.h"

enum {
    TILE_PX = 32,
    TILES_ACROSS = 4, /* the ground's picture repeats after this many */
    EDGE_PX = 16,     /* edges are looked at in lengths of this */
    TURF_FRAMES = SPRITE_TURF_FRAMES / THEME_COUNT,
    MAX_COMMANDS = DRAW_MAX_COMMANDS - 3000, /* the densest map leaves room for the runners */
    OVERHANG_PX = 72,                        /* how far a box's art may reach outside it */
};

typedef struct {
    DrawList *list;
    const Camera *camera;
    const Scene *scene;
    const Level *level;
    const LevelProgress *progress;
    Theme theme;
    LevelBox seen;  /* the part of the world in the frame */
    bool shows_sky; /* over the top of the map */
} LevelLayer;

/* The zone of the ascent that brings the idea which this level uses most. */
static Theme theme_of_kinds(const LevelPlan *plan) {
    static const Theme themes[BOX_KIND_COUNT] = {
        [BOX_HAZARD] = THEME_BRAMBLES, [BOX_SPRING] = THEME_GARDEN,
        [BOX_CRUMBLING] = THEME_RUINS, [BOX_MOVING] = THEME_CLOCKWORKS,
        [BOX_BOOSTER] = THEME_FOUNDRY, [BOX_ICE] = THEME_GLACIER,
        [BOX_WIND] = THEME_GALE,       [BOX_ORB] = THEME_OBSERVATORY};
    uint32_t counts[BOX_KIND_COUNT] = {0};
    Theme theme = plan->height_px > plan->width_px ? THEME_CHIMNEYS : THEME_COURTYARD;
    for (uint32_t i = 0, most = 0; i < plan->box_count; i++) {
        BoxKind kind = plan->boxes[i].kind;
        if (themes[kind] != THEME_CELLAR && ++counts[kind] > most) {
            most = counts[kind];
            theme = themes[kind];
        }
    }
    return theme;
}

/* A replay names no theme, so the kind of level decides it. */
static Theme theme_of(const Level *level) {
    const LevelPlan *plan = &level->plan;
    if (plan->movement == MOVEMENT_ACROBAT) {
        return theme_of_kinds(plan);
    }
    if (plan->movement == MOVEMENT_GROUNDED) {
        return plan->width_px > 4 * plan->height_px ? THEME_CLOCKWORKS : THEME_CELLAR;
    }
    if (plan->movement == MOVEMENT_SMOOTH) {
        return THEME_GARDEN;
    }
    return level->pickup_count > level->coin_count ? THEME_RUINS : THEME_SKY;
}

static bool is_mass(const LevelBox *box) {
    return box->kind == BOX_SOLID && !box_looks_like_ledge(box);
}

/* Ground carries on past the edges of the map, but for a top that is seen to be open. */
static bool is_ground(const LevelLayer *layer, int32_t x_px, int32_t y_px) {
    const LevelPlan *plan = &layer->level->plan;
    if (y_px >= plan->height_px) {
        return !layer->shows_sky;
    }
    return x_px < 0 || y_px < 0 || x_px >= plan->width_px ||
           course_has_box(layer->scene->course, x_px, y_px, is_mass);
}

/* What two boxes share. If that is nothing, its width or height is not positive. */
static LevelBox shared(LevelBox a, LevelBox b) {
    int32_t x = (int32_t)int_max(a.x_px, b.x_px);
    int32_t y = (int32_t)int_max(a.y_px, b.y_px);
    int32_t right = (int32_t)int_min(a.x_px + a.width_px, b.x_px + b.width_px);
    int32_t top = (int32_t)int_min(a.y_px + a.height_px, b.y_px + b.height_px);
    return (LevelBox){.kind = a.kind, x, y, right - x, top - y};
}

/* Calls `draw` with each part of `area` that lies in one cell of a grid. */
static void each_cell(const LevelLayer *layer, LevelBox area, int32_t size,
                      void (*draw)(const LevelLayer *, LevelBox cell, LevelBox part)) {
    for (int32_t y = area.y_px / size * size; y < area.y_px + area.height_px; y += size) {
        for (int32_t x = area.x_px / size * size; x < area.x_px + area.width_px; x += size) {
            LevelBox cell = {.kind = area.kind, x, y, size, size};
            draw(layer, cell, shared(cell, area));
        }
    }
}

static bool is_buried(const LevelLayer *layer, LevelBox cell) {
    for (int32_t i = 0; i < 9; i++) {
        if (!is_ground(layer, cell.x_px + (i % 3 - 1) * TILE_PX + TILE_PX / 2,
                       cell.y_px + (i / 3 - 1) * TILE_PX + TILE_PX / 2)) {
            return false;
        }
    }
    return true;
}

static unsigned tile_of(const LevelLayer *layer, LevelBox cell) {
    if (cell.kind == BOX_DOOR) {
        return SPRITE_DOOR;
    }
    unsigned column = (unsigned)(cell.x_px / TILE_PX % TILES_ACROSS);
    unsigned row = TILES_ACROSS - 1 - (unsigned)(cell.y_px / TILE_PX % TILES_ACROSS);
    unsigned sheet = is_buried(layer, cell) ? SPRITE_BEDROCK : SPRITE_GROUND;
    return sheet + (layer->theme * TILES_ACROSS + row) * TILES_ACROSS + column;
}

static void draw_tile(const LevelLayer *layer, LevelBox cell, LevelBox part) {
    bool whole = part.width_px == TILE_PX && part.height_px == TILE_PX;
    if (!whole) {
        draw_clip(layer->list, camera_box_rect(layer->camera, &part));
    }
    draw_sprite_in(layer->list, tile_of(layer, cell), camera_box_rect(layer->camera, &cell),
                   COLOR_WHITE, false);
    if (!whole) {
        draw_clip(layer->list, draw_bounds(layer->list));
    }
}

static void draw_top(const LevelLayer *layer, LevelBox cell, LevelBox part) {
    if (!is_ground(layer, part.x_px + part.width_px / 2, part.y_px + 1)) {
        Rect rect = camera_box_rect(layer->camera, &part);
        unsigned turf = layer->theme * TURF_FRAMES + (unsigned)(cell.x_px / EDGE_PX % TURF_FRAMES);
        draw_fill(layer->list, (Rect){rect.x, rect.y - 2, rect.w, 2}, COLOR_INK);
        rect.h = sprite_height(SPRITE_TURF);
        draw_sprite_in(layer->list, SPRITE_TURF + turf, rect, COLOR_WHITE, false);
    }
}

/* `part` is a strip just outside the ground. */
static void draw_side(const LevelLayer *layer, LevelBox cell, LevelBox part) {
    (void)cell;
    if (!is_ground(layer, part.x_px + part.width_px / 2, part.y_px + part.height_px / 2)) {
        draw_fill(layer->list, camera_box_rect(layer->camera, &part), COLOR_INK);
    }
}

static void draw_edges(const LevelLayer *layer, LevelBox box) {
    int32_t right = box.x_px + box.width_px;
    const LevelBox sides[] = {{.kind = box.kind, box.x_px - 2, box.y_px, 2, box.height_px},
                              {.kind = box.kind, right, box.y_px, 2, box.height_px},
                              {.kind = box.kind, box.x_px, box.y_px - 2, box.width_px, 2}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        each_cell(layer, shared(sides[i], layer->seen), EDGE_PX, draw_side);
    }
    LevelBox top = {.kind = box.kind, box.x_px, box.y_px + box.height_px - 1, box.width_px, 1};
    each_cell(layer, shared(top, layer->seen), EDGE_PX, draw_top);
}

static void draw_door(const LevelLayer *layer, const LevelBox *box, Rect rect) {
    if (layer->progress->has_key) {
        draw_outline(layer->list, rect, 2, color_fade(COLOR_AZURE, 0.35F));
        return;
    }
    each_cell(layer, shared(*box, layer->seen), TILE_PX, draw_tile);
    draw_outline(layer->list, rect, 2, COLOR_INK);
    draw_sprite_centred(layer->list, SPRITE_LOCK, rect_middle_x(rect), rect_middle_y(rect),
                        COLOR_WHITE);
}

static void draw_goal(const LevelLayer *layer, Rect rect) {
    bool open = layer->progress->coins == layer->level->coin_count;
    unsigned flag = open ? SPRITE_FLAG + layer->camera->clock / 8 % SPRITE_FLAG_FRAMES
                         : (unsigned)SPRITE_FLAG_SHUT;
    for (int band = 0; open && band < 4; band++) {
        float height = rect.h * (float)(band + 1) / 4;
        draw_fill(layer->list, (Rect){rect.x, rect_bottom(rect) - height, rect.w, height},
                  color_fade(COLOR_GOLD, 0.09F));
    }
    draw_sprite(layer->list, flag, rect_middle_x(rect) - fminf(16, rect.w / 2),
                rect_bottom(rect) - sprite_height(flag) + 2, COLOR_WHITE);
}

static void draw_pickup(const LevelLayer *layer, uint32_t number, Rect rect) {
    if (level_progress_has(layer->progress, number)) {
        return;
    }
    uint32_t clock = layer->camera->reduced_motion ? 0 : layer->camera->clock + 5 * number;
    bool coin = layer->level->plan.boxes[number].kind == BOX_COIN;
    unsigned sprite = coin ? SPRITE_COIN + clock / 7 % SPRITE_COIN_FRAMES : (unsigned)SPRITE_KEY;
    draw_sprite_centred(layer->list, sprite, rect_middle_x(rect),
                        rect_middle_y(rect) + 2 * oscillate(clock, 90), COLOR_WHITE);
}

static void draw_box(const LevelLayer *layer, uint32_t number) {
    const LevelBox *box = &layer->level->plan.boxes[number];
    Rect rect = camera_box_rect(layer->camera, box);
    if (is_mass(box)) {
        draw_edges(layer, *box);
    } else if (box->kind == BOX_DOOR) {
        draw_door(layer, box, rect);
    } else if (box->kind == BOX_GOAL) {
        draw_goal(layer, rect);
    } else if (number < layer->level->pickup_count) {
        draw_pickup(layer, number, rect);
    } else {
        box_draw(layer->list, layer->camera, layer->scene, number, layer->theme);
    }
}

static LevelBox whole_of(const Level *level) {
    return (LevelBox){.kind = BOX_SOLID, 0, 0, level->plan.width_px, level->plan.height_px};
}

/* A level smaller than the frame is walled in. */
void level_layer_draw_scenery(DrawList *list, const Camera *camera, const Scene *scene) {
    Theme theme = theme_of(scene->course->level);
    LevelBox whole = whole_of(scene->course->level);
    Rect frame = draw_bounds(list);
    Rect room = camera_box_rect(camera, &whole);
    scenery_draw(list, camera, theme, frame, room);
}

void level_layer_draw(DrawList *list, const Camera *camera, const Scene *scene) {
    const Level *level = scene->course->level;
    Rect frame = draw_bounds(list);
    LevelBox whole = whole_of(level);
    LevelBox around = {.kind = BOX_SOLID,
                       (int32_t)(camera->corner.x / SIM_UNITS_PER_PX + (int)frame.x),
                       (int32_t)(camera->corner.y / SIM_UNITS_PER_PX - VIEW_HEIGHT),
                       (int32_t)frame.w + 2 * EDGE_PX,
                       (int32_t)frame.h + 2 * EDGE_PX};
    around.x_px = (around.x_px - 1) / EDGE_PX * EDGE_PX;
    around.y_px -= 1;
    LevelLayer layer = {list,
                        camera,
                        scene,
                        level,
                        &scene->state->progress,
                        theme_of(level),
                        shared(around, whole),
                        camera_box_rect(camera, &whole).y > frame.y + 1};

    /* The ground first, and then the rest backwards, which puts the pick-ups in front. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t number = level->plan.box_count; number-- > 0 && list->count < MAX_COMMANDS;) {
            const LevelBox *box = &level->plan.boxes[number];
            LevelBox part = shared(*box, layer.seen);
            if (pass == 0 && is_mass(box)) {
                each_cell(&layer, part, TILE_PX, draw_tile);
            } else if (pass == 1 && part.width_px > -OVERHANG_PX - box->travel_px &&
                       part.height_px > -OVERHANG_PX) {
                draw_box(&layer, number);
            }
        }
    }
}
