/* Picks a runner's frame from the sheets by the time in its pose, stretches it, and adds a hat. */
#include "view/layers.h"
#include "view/widgets.h"

enum {
    TALL_FROM_PX = 40,
    STRETCH_TICKS = 10,
    FADE_TICKS = 40,
    BRIM_PX = 12, /* from the top of a short frame to the bottom of its hat */
};

_Static_assert(SPRITE_HAT_FRAMES == LOOK_COUNT - 1, "each look but LOOK_PLAIN has a hat");

const char *const look_names[LOOK_COUNT] = {"Plain",   "Cap",   "Sprout", "Party hat", "Propeller",
                                            "Top hat", "Horns", "Wizard", "Crown"};

typedef struct {
    uint16_t first, frames, ticks_each;
    bool loops; /* or holds its last frame */
} Animation;

#define FRAMES(pose) SPRITE_RUNNER_##pose, SPRITE_RUNNER_##pose##_FRAMES

static const Animation animations[POSE_COUNT] = {
    [POSE_IDLE] = {FRAMES(IDLE), 14, true},
    [POSE_RUN] = {FRAMES(RUN), 4, true},
    [POSE_JUMP] = {FRAMES(JUMP), 8, false},
    [POSE_FALL] = {FRAMES(FALL), 5, true},
    [POSE_DOUBLE_JUMP] = {FRAMES(DOUBLE_JUMP), 4, false},
    [POSE_WALL_JUMP] = {FRAMES(WALL_JUMP), 7, true},
    [POSE_SKID] = {FRAMES(SKID), 3, true},
    [POSE_KICK] = {FRAMES(KICK), 6, false},
    [POSE_HURT] = {SPRITE_RUNNER_HURT, 1, 1, false},
};

static const Animation sprinting[POSE_COUNT] = {
    [POSE_RUN] = {FRAMES(SPRINT), 3, true},
    [POSE_JUMP] = {FRAMES(SOAR), 3, true},
};

/* Its place in any of the four sheets. */
static unsigned frame_of(const Avatar *avatar) {
    SimPose pose = avatar->end == END_GOAL ? POSE_IDLE : avatar->pose;
    bool fast = avatar->pace >= AVATAR_SPRINT_PACE && sprinting[pose].frames > 0;
    Animation animation = (fast ? sprinting : animations)[pose];
    unsigned step = avatar->pose_age / animation.ticks_each;
    unsigned frame = animation.loops ? step % animation.frames : MIN(step, animation.frames - 1U);
    return animation.first - SPRITE_RUNNER_IDLE + frame;
}

/* `figure` is where the frame was drawn. A look that this build does not know is plain. */
static void draw_hat(DrawList *list, Look look, unsigned frame, Rect figure, Color tint,
                     bool flipped) {
    if (look > LOOK_PLAIN && look < LOOK_COUNT) {
        unsigned hat = SPRITE_HAT + look - 1;
        float forward = (float)(sprite_head_shifts[frame][0] * SPRITE_SCALE + 2);
        float brim = figure.y + BRIM_PX + (float)(sprite_head_shifts[frame][1] * SPRITE_SCALE);
        Rect rect = {rect_middle_x(figure) + (flipped ? -forward : forward) - sprite_width(hat) / 2,
                     brim - sprite_height(hat), sprite_width(hat), sprite_height(hat)};
        draw_sprite_in(list, hat, rect, tint, flipped);
    }
}

static void draw_frame(DrawList *list, unsigned sheet, Rect body, const Avatar *avatar, Look look,
                       Color tint, bool reduced_motion) {
    unsigned frame = frame_of(avatar);
    float left =
        reduced_motion ? 0 : 1 - (float)MIN(avatar->stretch_age, STRETCH_TICKS) / STRETCH_TICKS;
    float stretch = avatar->stretch * left * left;
    float width = sprite_width(sheet) * (1 - stretch);
    float height = sprite_height(sheet) * (1 + stretch);
    Rect rect = {rect_middle_x(body) - width / 2, rect_bottom(body) - height, width, height};
    draw_sprite_in(list, sheet + frame, rect, tint, avatar->facing_left);
    draw_hat(list, look, frame, rect, sheet >= SPRITE_GHOST ? tint | ~0xFFU : tint,
             avatar->facing_left);
}

void widget_look(DrawList *list, Look look, float x, float y, bool locked) {
    Color tint = locked ? COLOR_SLATE : COLOR_WHITE;
    draw_frame(list, SPRITE_RUNNER_IDLE, (Rect){x, y + 24, 0, 0}, &(Avatar){0}, look, tint, true);
}

float runner_opacity(const Avatar *avatar) {
    return 1 - (float)MIN(avatar->over_age, FADE_TICKS) / FADE_TICKS;
}

void runner_draw(DrawList *list, Rect body, const Avatar *avatar, Look look, float scale,
                 bool reduced_motion) {
    if (avatar->end == END_TIDE || avatar->end == END_FELL) {
        body.y += (1 - runner_opacity(avatar)) * 2 * body.h; /* sinks out of sight */
    }
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_RUNNER_IDLE : SPRITE_TALL_RUNNER;
    uint32_t first = list->count;
    draw_frame(list, sheet, body, avatar, look, COLOR_WHITE, reduced_motion);
    float x = rect_middle_x(body);
    float y = rect_bottom(body);
    for (uint32_t i = first; i < list->count && scale != 1; i++) {
        Rect *rect = &list->commands[i].rect;
        *rect = (Rect){x + (rect->x - x) * scale, y + (rect->y - y) * scale, rect->w * scale,
                       rect->h * scale};
    }
}

void runner_draw_ghost(DrawList *list, Rect body, const Avatar *avatar, Look look, Color tint,
                       bool reduced_motion) {
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_GHOST : SPRITE_TALL_GHOST;
    draw_frame(list, sheet, body, avatar, look, color_fade(tint, runner_opacity(avatar)),
               reduced_motion);
}

/* After-images, which grow stronger with speed. */
void runner_draw_trail(DrawList *list, const Camera *camera, const Scene *scene) {
    const SceneAnimation *animation = scene->animation;
    Color color = combo_color(animation->combo.broken ? 0 : animation->combo.count);
    Avatar image = animation->avatar;
    for (uint32_t age = TRAIL_POINTS - 2; age > 0; age -= 2) {
        const TrailPoint *point =
            &animation->trail[(animation->clock + TRAIL_POINTS - age) % TRAIL_POINTS];
        const TrailPoint *before =
            &animation->trail[(animation->clock + TRAIL_POINTS - age - 1) % TRAIL_POINTS];
        float opacity = fminf(point->pace, before->pace) * 0.6F * (1 - (float)age / TRAIL_POINTS);
        image.from = before->place;
        image.to = point->place;
        runner_draw_ghost(list, camera_avatar_rect(camera, &image, scene->course), &image,
                          LOOK_PLAIN, color_fade(color, opacity), true);
    }
}
