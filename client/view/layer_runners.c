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

static const struct {
    uint16_t first, frames, ticks_each;
    bool loops; /* or holds its last frame */
} animations[POSE_COUNT] = {
    [POSE_IDLE] = {SPRITE_RUNNER_IDLE, SPRITE_RUNNER_IDLE_FRAMES, 14, true},
    [POSE_RUN] = {SPRITE_RUNNER_RUN, SPRITE_RUNNER_RUN_FRAMES, 4, true},
    [POSE_JUMP] = {SPRITE_RUNNER_JUMP, SPRITE_RUNNER_JUMP_FRAMES, 8, false},
    [POSE_FALL] = {SPRITE_RUNNER_FALL, SPRITE_RUNNER_FALL_FRAMES, 5, true},
    [POSE_DOUBLE_JUMP] = {SPRITE_RUNNER_DOUBLE_JUMP, SPRITE_RUNNER_DOUBLE_JUMP_FRAMES, 4, false},
    [POSE_WALL_JUMP] = {SPRITE_RUNNER_WALL_JUMP, SPRITE_RUNNER_WALL_JUMP_FRAMES, 7, true},
};

/* Its place in any of the four sheets. */
static unsigned frame_of(const Avatar *avatar) {
    SimPose pose = avatar->end == END_GOAL ? POSE_IDLE : avatar->pose;
    unsigned frames = animations[pose].frames;
    unsigned step = avatar->pose_age / animations[pose].ticks_each;
    unsigned frame = animations[pose].loops || step < frames ? step % frames : frames - 1;
    return animations[pose].first - SPRITE_RUNNER_IDLE + frame;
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
    float left = reduced_motion ? 0 : 1 - fminf((float)avatar->stretch_age / STRETCH_TICKS, 1);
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
    return 1 - fminf((float)avatar->over_age / FADE_TICKS, 1);
}

void runner_draw(DrawList *list, Rect body, const Avatar *avatar, Look look, bool reduced_motion) {
    if (avatar->end == END_TIDE || avatar->end == END_FELL) {
        body.y += (1 - runner_opacity(avatar)) * 2 * body.h; /* sinks out of sight */
    }
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_RUNNER_IDLE : SPRITE_TALL_RUNNER;
    draw_frame(list, sheet, body, avatar, look, COLOR_WHITE, reduced_motion);
}

void runner_draw_ghost(DrawList *list, Rect body, const Avatar *avatar, Look look, Color tint,
                       bool reduced_motion) {
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_GHOST : SPRITE_TALL_GHOST;
    draw_frame(list, sheet, body, avatar, look, color_fade(tint, runner_opacity(avatar)),
               reduced_motion);
}
