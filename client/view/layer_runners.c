/* Picks a runner's frame from the sheets by the time in its pose, and stretches it. */
#include "view/layers.h"

enum {
    TALL_FROM_PX = 40,
    STRETCH_TICKS = 10,
    FADE_TICKS = 40,
};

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

static void draw_frame(DrawList *list, unsigned sheet, Rect body, const Avatar *avatar, Color tint,
                       bool reduced_motion) {
    unsigned sprite = sheet + frame_of(avatar);
    float left = reduced_motion ? 0 : 1 - fminf((float)avatar->stretch_age / STRETCH_TICKS, 1);
    float stretch = avatar->stretch * left * left;
    float width = sprite_width(sprite) * (1 - stretch);
    float height = sprite_height(sprite) * (1 + stretch);
    Rect rect = {rect_middle_x(body) - width / 2, rect_bottom(body) - height, width, height};
    draw_sprite_in(list, sprite, rect, tint, avatar->facing_left);
}

float runner_opacity(const Avatar *avatar) {
    return 1 - fminf((float)avatar->over_age / FADE_TICKS, 1);
}

void runner_draw(DrawList *list, Rect body, const Avatar *avatar, bool reduced_motion) {
    if (avatar->end == END_TIDE || avatar->end == END_FELL) {
        body.y += (1 - runner_opacity(avatar)) * 2 * body.h; /* sinks out of sight */
    }
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_RUNNER_IDLE : SPRITE_TALL_RUNNER;
    draw_frame(list, sheet, body, avatar, COLOR_WHITE, reduced_motion);
}

void runner_draw_ghost(DrawList *list, Rect body, const Avatar *avatar, Color tint,
                       bool reduced_motion) {
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_GHOST : SPRITE_TALL_GHOST;
    draw_frame(list, sheet, body, avatar, color_fade(tint, runner_opacity(avatar)), reduced_motion);
}
