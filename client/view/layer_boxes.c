/* The boxes that levels and the ascent have in common: ledges, and the areas that act on a runner.
 */
#include "view/layers.h"

enum {
    SPIKE_PX = 16,
    SPIKES_PX = 32, /* the length of one sprite of them */
    LEDGE_MIN_HEIGHT_PX = 16,
    LEDGE_MAX_HEIGHT_PX = 24,
    LEDGE_MIN_WIDTH_PX = 32,
};

bool box_looks_like_ledge(const LevelBox *box) {
    return box->height_px <= LEDGE_MAX_HEIGHT_PX && box->height_px >= LEDGE_MIN_HEIGHT_PX &&
           box->width_px >= LEDGE_MIN_WIDTH_PX && box->y_px > 0;
}

static bool holds(LevelBox box, int32_t x_px, int32_t y_px) {
    return x_px >= box.x_px && y_px >= box.y_px && x_px < box.x_px + box.width_px &&
           y_px < box.y_px + box.height_px;
}

bool course_has_box(const SimCourse *course, int32_t x_px, int32_t y_px,
                    bool (*counts)(const LevelBox *)) {
    int64_t y = SIM_PX((int64_t)y_px);
    if (course->level) {
        const LevelPlan *plan = &course->level->plan;
        uint32_t count = 0;
        const uint16_t *near = level_boxes_near(course->level, SIM_PX((int64_t)x_px), y, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (holds(plan->boxes[near[i]], x_px, y_px) && counts(&plan->boxes[near[i]])) {
                return true;
            }
        }
        return false;
    }
    for (uint32_t piece = ascent_piece_at(y), last = piece + 1; piece <= last; piece++) {
        Placement placement = ascent_placement(course, piece);
        for (uint32_t i = 0; i < placement.piece->box_count; i++) {
            LevelBox box = placement_box(&placement, i);
            if (placement_has(&placement, i) && holds(box, x_px, y_px) && counts(&box)) {
                return true;
            }
        }
    }
    return false;
}

static bool bears_spikes(const LevelBox *box) {
    return box_is_floor(box->kind);
}

/* Whether the middle of one side of a box touches nothing. */
static bool is_open(const SimCourse *course, const LevelBox *box, Direction side) {
    static const int32_t halves[][2] = {{1, 2}, {2, 1}, {1, 0}, {0, 1}};
    int32_t x_px = box->x_px + box->width_px * halves[side][0] / 2 - (side == DIRECTION_LEFT);
    int32_t y_px = box->y_px + box->height_px * halves[side][1] / 2 - (side == DIRECTION_DOWN);
    int32_t width_px = course->level ? course->level->plan.width_px : VIEW_WIDTH;
    return x_px >= 0 && x_px < width_px && y_px >= 0 &&
           !course_has_box(course, x_px, y_px, bears_spikes);
}

/* Takes a strip of this depth off one side of `rect`. */
static Rect cut_side(Rect *rect, Direction side, float depth) {
    Rect strip = *rect;
    bool flat = side == DIRECTION_UP || side == DIRECTION_DOWN;
    *(flat ? &strip.h : &strip.w) = depth;
    *(flat ? &rect->h : &rect->w) -= depth;
    if (side == DIRECTION_UP || side == DIRECTION_LEFT) {
        *(flat ? &rect->y : &rect->x) += depth;
    } else {
        *(flat ? &strip.y : &strip.x) += flat ? rect->h : rect->w;
    }
    return strip;
}

/* Spikes point away from what they are fixed to, and both ways from a box that floats. */
static void draw_hazard(DrawList *list, const SimCourse *course, const LevelBox *box, Rect rect) {
    bool flat = rect.w >= rect.h;
    Direction sides[] = {flat ? DIRECTION_UP : DIRECTION_RIGHT,
                         flat ? DIRECTION_DOWN : DIRECTION_LEFT};
    bool spiked[] = {is_open(course, box, sides[0]), is_open(course, box, sides[1])};
    spiked[0] |= !spiked[1];
    float depth = fminf(SPIKE_PX, (flat ? rect.h : rect.w) / (float)(spiked[0] + spiked[1]));
    float length = flat ? rect.w : rect.h;
    int count = (int)fmaxf(roundf(length / SPIKES_PX), 1);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Rect row = cut_side(&rect, sides[i], spiked[i] ? depth : 0);
        for (int n = 0; n < count; n++) {
            Rect spikes =
                cut_side(&row, flat ? DIRECTION_LEFT : DIRECTION_UP, length / (float)count);
            draw_sprite_in(list, SPRITE_SPIKES + sides[i], spikes, COLOR_WHITE, false);
        }
    }
    draw_fill(list, rect, COLOR_INK);
    draw_fill(list, flat ? rect_inset(rect, 2, 0) : rect_inset(rect, 0, 2), COLOR_BERRY);
}

typedef struct {
    unsigned sprite; /* has a frame for each Direction */
    float spacing;
    uint32_t ticks; /* to cross that */
    bool scattered;
    Color color;
} Flow;

/* Marks that stream through an area, each across a cell of its own. */
static void draw_flow(DrawList *list, const Camera *camera, Rect rect, Heading heading, Flow flow) {
    static const Direction directions[] = {[HEADING_RIGHT] = DIRECTION_RIGHT,
                                           [HEADING_LEFT] = DIRECTION_LEFT,
                                           [HEADING_UP] = DIRECTION_UP};
    unsigned sprite = flow.sprite + directions[heading];
    Rect seen = rect_overlap(rect, draw_bounds(list));
    float width = rect.w / fmaxf(roundf(rect.w / flow.spacing), 1);
    float height = rect.h / fmaxf(roundf(rect.h / flow.spacing), 1);
    draw_fill(list, seen, color_fade(flow.color, 0.16F));
    for (uint32_t row = (uint32_t)((seen.y - rect.y) / height);
         rect.y + (float)row * height < rect_bottom(seen) - 1; row++) {
        for (uint32_t column = (uint32_t)((seen.x - rect.x) / width);
             rect.x + (float)column * width < rect_right(seen) - 1; column++) {
            uint32_t age = (camera->clock + (flow.scattered ? noise(column, row) : 0)) % flow.ticks;
            float along =
                camera->reduced_motion ? 0.5F : ((float)age + camera->blend) / (float)flow.ticks;
            float aside = flow.scattered ? 0.15F + 0.7F * noise_fraction(row, column) : 0.5F;
            float x = heading == HEADING_UP ? aside : heading == HEADING_RIGHT ? along : 1 - along;
            float y = heading == HEADING_UP ? 1 - along : aside;
            float opacity = flow.scattered ? 4 * along * (1 - along) : 1;
            draw_sprite_centred(list, sprite, rect.x + ((float)column + x) * width,
                                rect.y + ((float)row + y) * height,
                                color_fade(flow.color, opacity));
        }
    }
}

static void draw_orb(DrawList *list, const Camera *camera, Rect rect, bool taken) {
    float x = rect_middle_x(rect);
    float y = rect_middle_y(rect);
    if (taken) {
        draw_sprite_centred(list, SPRITE_RING, x, y, color_fade(COLOR_MINT, 0.4F));
    } else {
        draw_sprite_centred(list, SPRITE_ORB + camera->clock / 10 % SPRITE_ORB_FRAMES, x,
                            y + 2 * oscillate(camera->clock, 80), COLOR_WHITE);
    }
}

static void draw_checkpoint(DrawList *list, const Camera *camera, Rect rect, bool lit) {
    unsigned lamp = SPRITE_LAMP + (lit ? 1 + camera->clock / 12 % 2 : 0);
    draw_fill(list, rect, color_fade(lit ? COLOR_LIME : COLOR_PALE, 0.07F));
    draw_sprite(list, lamp, rect_middle_x(rect) - sprite_width(lamp) / 2,
                rect_bottom(rect) - sprite_height(lamp) + 2, COLOR_WHITE);
}

static void draw_moving(DrawList *list, const Camera *camera, const Scene *scene,
                        const LevelBox *box, Rect rect) {
    uint32_t tick = scene->state->tick;
    float travel = (float)box->travel_px;
    ledge_draw_track(list, (Rect){rect.x - (box->heading == HEADING_LEFT ? travel : 0), rect.y,
                                  rect.w + travel, 0});
    rect.x += (float)camera_blend(camera, box_shift(box, scene_tick_before(scene)),
                                  box_shift(box, tick)) /
              SIM_UNITS_PER_PX;
    ledge_draw_moving(list, rect, camera->clock);
}

void box_draw(DrawList *list, const Camera *camera, const Scene *scene, uint32_t id, Theme theme) {
    const SimCourse *course = scene->course;
    LevelBox box = sim_box(course, id);
    Rect rect = camera_box_rect(camera, &box);
    switch (box.kind) {
    case BOX_SOLID:
        (box_looks_like_ledge(&box) ? ledge_draw_solid : ledge_draw_block)(list, rect, theme);
        break;
    case BOX_ONEWAY:
        ledge_draw_oneway(list, rect, course_is_acrobatic(course) ? theme : THEME_CELLAR);
        break;
    case BOX_SPRING:
        ledge_draw_spring(list, rect, scene_sprung_age(scene, id));
        break;
    case BOX_CRUMBLING:
        ledge_draw_crumbling(list, rect, sim_box_wear(scene->state, course, id), course->rules,
                             scene->reduced_motion);
        break;
    case BOX_MOVING:
        draw_moving(list, camera, scene, &box, rect);
        break;
    case BOX_ICE:
        ledge_draw_ice(list, rect);
        break;
    case BOX_HAZARD:
        draw_hazard(list, course, &box, rect);
        break;
    case BOX_BOOSTER:
        draw_flow(list, camera, rect, box.heading,
                  (Flow){SPRITE_CHEVRON, 28, 12, false, COLOR_LIME});
        draw_outline(list, rect, 2, color_fade(COLOR_LIME, 0.6F));
        break;
    case BOX_WIND:
        draw_flow(list, camera, rect, box.heading,
                  (Flow){SPRITE_GUST, 100, 28, true, color_fade(COLOR_ICE, 0.6F)});
        break;
    case BOX_ORB:
        draw_orb(list, camera, rect, sim_box_is_gone(scene->state, course, id));
        break;
    case BOX_CHECKPOINT:
        draw_checkpoint(list, camera, rect,
                        course->level && scene->state->progress.checkpoint == id + 1);
        break;
    default: /* only a level has the others, and draws them itself */
        break;
    }
}
