/* The endless tower: its zones, its platforms, the heights to beat, and the tide. */
#include "view/layers.h"

enum {
    PLAIN_STOREY_PX = 2500, /* a tower of one zone changes its theme this often */
    TIDE_NEAR_PX = 30,
    RULER_STEP_PX = 500,
    OVERHANG_PX = 64, /* how far a piece's art may reach outside it */
    WAVE_CREST = 8,   /* how far down its sprite the mean surface is */
};

/* A stretch of the tower with one theme, in units. */
typedef struct {
    Theme theme;
    int64_t top;
} Storey;

/* By zone of the ascent: its scenery, and what it teaches. */
static const struct {
    Theme theme;
    const char *tip;
} ascent_zones[] = {
    {THEME_COURTYARD, NULL},
    {THEME_GARDEN, "Springs throw you high"},
    {THEME_CHIMNEYS, "Jump at a wall to kick off it"},
    {THEME_CLOCKWORKS, "The ledges move"},
    {THEME_RUINS, "Keep moving: the stones give way"},
    {THEME_FOUNDRY, "Green arrows give full speed"},
    {THEME_BRAMBLES, "Spikes take your speed"},
    {THEME_GLACIER, "Ice is slow to stop on"},
    {THEME_OBSERVATORY, "An orb gives your double jump back"},
    {THEME_GALE, "Lean into the wind"},
    {THEME_SKY, "Ride the updrafts"},
    {THEME_SUMMIT, "Everything at once"},
};

const char *tower_zone_tip(const SimCourse *course, unsigned zone) {
    return course->mode == MODE_ASCENT ? ascent_zones[zone % COUNT_OF(ascent_zones)].tip : NULL;
}

static Storey storey_at(const SimCourse *course, int64_t y) {
    const TowerRules *tower = &course->rules->towers[course->mode];
    if (tower->zone_count == 1) {
        int64_t index = y < 0 ? 0 : y / SIM_PX(PLAIN_STOREY_PX);
        return (Storey){(Theme)(index % (THEME_SKY + 1)), (index + 1) * SIM_PX(PLAIN_STOREY_PX)};
    }
    unsigned zone = rules_zone_at(tower, y < 0 ? 0 : y);
    bool last = zone + 1 == tower->zone_count;
    return (Storey){course->mode == MODE_ASCENT ? ascent_zones[zone % COUNT_OF(ascent_zones)].theme
                                                : (Theme)zone,
                    last ? INT64_MAX / 2 : SIM_PX((int64_t)tower->zones[zone + 1].from_px)};
}

static void draw_ruler(DrawList *list, const Camera *camera) {
    /* Never half a label. */
    int64_t top_px = camera->corner.y / SIM_UNITS_PER_PX -
                     (int64_t)(camera->frame.y + TEXT_SMALL / camera->zoom);
    for (int64_t px = top_px - top_px % RULER_STEP_PX; px > 0 && px > top_px - 2 * VIEW_HEIGHT;
         px -= RULER_STEP_PX) {
        float y = camera_y(camera, SIM_PX(px));
        Color color = color_fade(COLOR_PALE, 0.45F);
        draw_fill(list, (Rect){0, y - 1, 14, 2}, color);
        draw_formatted(list, 20, y, (TextStyle){TEXT_SMALL, .color = color}, "%d m",
                       (int)(px / 100));
    }
}

void tower_layer_draw_scenery(DrawList *list, const Camera *camera, const Scene *scene) {
    const Rect shaft = {0, camera->frame.y, VIEW_WIDTH, camera->frame.h};
    Rect band = draw_bounds(list);
    Storey lower = storey_at(scene->course, camera->corner.y - SIM_PX(VIEW_HEIGHT));
    float seam = camera_y(camera, lower.top);
    if (seam > band.y) {
        band.h = seam - band.y;
        scenery_draw(list, camera, storey_at(scene->course, lower.top).theme, band, shaft);
        band = (Rect){band.x, seam, band.w, VIEW_HEIGHT - seam};
    }
    scenery_draw(list, camera, lower.theme, band, shaft);
    if (seam > shaft.y - sprite_height(SPRITE_SEAM)) {
        draw_tiled(list, SPRITE_SEAM + lower.theme, (Rect){0, seam, VIEW_WIDTH, 1}, 0, seam);
    }
    draw_ruler(list, camera);
}

static void draw_platform(DrawList *list, const Camera *camera, const Scene *scene, uint32_t id) {
    const Platform *platform = climb_platform(&scene->state->climb, id);
    const Rules *rules = scene->course->rules;
    Rect rect = camera_platform_rect(camera, platform, scene);
    switch ((PlatformKind)platform->kind) {
    case PLATFORM_ONEWAY:
        ledge_draw_oneway(list, rect, THEME_CELLAR);
        break;
    case PLATFORM_MOVING:
        ledge_draw_track(list, (Rect){camera_x(camera, platform->x), rect.y,
                                      (float)platform_cover(platform) / SIM_UNITS_PER_PX, 0});
        ledge_draw_moving(list, rect, camera->clock);
        break;
    case PLATFORM_CRUMBLING:
        ledge_draw_crumbling(list, rect, platform_wear(platform, rules, scene->state->tick), rules,
                             scene->reduced_motion);
        break;
    case PLATFORM_SPRING:
        ledge_draw_spring(list, rect, scene_sprung_age(scene, id));
        break;
    default:
        ledge_draw_solid(list, rect, storey_at(scene->course, platform->top).theme);
    }
}

/* Ledges off the safe line fly pennants. */
static void draw_piece(DrawList *list, const Camera *camera, const Scene *scene, uint32_t number) {
    Placement placement = ascent_placement(scene->course, number);
    Theme theme = storey_at(scene->course, SIM_PX((int64_t)number * PIECE_HEIGHT_PX)).theme;
    for (uint32_t i = placement.piece->box_count; i-- > 0;) {
        if (!placement_has(&placement, i)) {
            continue;
        }
        LevelBox box = placement_box(&placement, i);
        if (i >= placement.piece->safe_count &&
            (box.kind == BOX_ONEWAY || box.kind == BOX_CRUMBLING || box.kind == BOX_ICE)) {
            Rect rect = camera_box_rect(camera, &box);
            unsigned pennant = SPRITE_PENNANT + camera->clock / 12 % SPRITE_PENNANT_FRAMES;
            float y = rect.y - sprite_height(pennant) + 2;
            draw_sprite(list, pennant, rect.x, y, COLOR_WHITE);
            draw_sprite(list, pennant, rect_right(rect) - sprite_width(pennant), y, COLOR_WHITE);
        }
        box_draw(list, camera, scene, number * PIECE_MAX_BOXES + i, theme);
    }
}

static void draw_ascent(DrawList *list, const Camera *camera, const Scene *scene) {
    int64_t bottom = camera->corner.y - SIM_PX(VIEW_HEIGHT + OVERHANG_PX);
    int64_t top = camera->corner.y + SIM_PX(OVERHANG_PX - (int64_t)camera->frame.y);
    if (bottom < 0) {
        ledge_draw_block(list, (Rect){0, camera_y(camera, 0), VIEW_WIDTH, VIEW_HEIGHT},
                         ascent_zones[0].theme);
    }
    for (uint32_t number = ascent_piece_at(int_max(bottom, 0)); number <= ascent_piece_at(top);
         number++) {
        draw_piece(list, camera, scene, number);
    }
}

void tower_layer_draw(DrawList *list, const Camera *camera, const Scene *scene) {
    if (scene->course->mode == MODE_ASCENT) {
        draw_ascent(list, camera, scene);
    }
    for (uint32_t id = scene->state->climb.first; id < scene->state->climb.end; id++) {
        draw_platform(list, camera, scene, id);
    }
}

static void draw_wave(DrawList *list, const Camera *camera, unsigned sprite, float top,
                      float speed) {
    float drift = camera->reduced_motion ? 0 : (float)(camera->clock % 2560) + camera->blend;
    draw_tiled(list, sprite, (Rect){0, top, VIEW_WIDTH, 1}, drift * speed, top);
}

void tower_layer_draw_tide(DrawList *list, const Camera *camera, const Scene *scene) {
    const SceneAnimation *animation = scene->animation;
    if (animation->tide_to == SIM_NO_TIDE) {
        return;
    }
    float top = camera_y(camera, camera_blend(camera, animation->tide_from, animation->tide_to)) -
                WAVE_CREST;
    float deep = top + sprite_height(SPRITE_WAVE);
    draw_clip(list, (Rect){0, camera->frame.y, VIEW_WIDTH, camera->frame.h});
    draw_wave(list, camera, SPRITE_WAVE_BACK, top - 6, -0.35F);
    draw_fill(list, (Rect){0, deep, VIEW_WIDTH, VIEW_HEIGHT}, COLOR_DUSK);
    draw_wave(list, camera, SPRITE_DEPTHS, deep - 1, 0.15F);
    draw_wave(list, camera, SPRITE_WAVE, top, 0.6F);
    draw_clip(list, draw_bounds(list));
}

float scene_tide_nearness(const SimState *state, const SimCourse *course, float far_px) {
    if (course->mode == MODE_LEVEL || state->climb.tide_y == SIM_NO_TIDE || sim_is_over(state) ||
        state->tick <= course->rules->towers[course->mode].tide->grace_ticks) {
        return 0;
    }
    float gap_px = (float)(state->body.y - state->climb.tide_y) / SIM_UNITS_PER_PX;
    return float_clamp((far_px - gap_px) / (far_px - TIDE_NEAR_PX), 0, 1);
}
