/* Picks a runner's frame from the sheets by the time in its pose, and stretches it. */
#include "view/layers.h"

enum {
    TALL_FROM_PX = 40,
    JOLT_TICKS = 10,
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
static unsigned frame_of(const Figure *figure) {
    SimPose pose = figure->end == END_GOAL ? POSE_IDLE : figure->pose;
    unsigned frames = animations[pose].frames;
    unsigned step = figure->pose_age / animations[pose].ticks_each;
    unsigned frame = animations[pose].loops || step < frames ? step % frames : frames - 1;
    return animations[pose].first - SPRITE_RUNNER_IDLE + frame;
}

static void draw_frame(DrawList *list, unsigned sheet, Rect body, const Figure *figure, Color tint,
                       bool still) {
    unsigned sprite = sheet + frame_of(figure);
    float left = still ? 0 : 1 - least((float)figure->jolt_age / JOLT_TICKS, 1);
    float stretch = figure->jolt * left * left;
    float width = sprite_width(sprite) * (1 - stretch);
    float height = sprite_height(sprite) * (1 + stretch);
    Rect rect = {rect_middle_x(body) - width / 2, rect_bottom(body) - height, width, height};
    draw_sprite_in(list, sprite, rect, tint, figure->facing_left);
}

float runner_presence(const Figure *figure) {
    return 1 - least((float)figure->over_age / FADE_TICKS, 1);
}

void runner_draw(DrawList *list, Rect body, const Figure *figure, bool still) {
    if (figure->end == END_TIDE || figure->end == END_FELL) {
        body.y += (1 - runner_presence(figure)) * 2 * body.h; /* sinks out of sight */
    }
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_RUNNER_IDLE : SPRITE_TALL_RUNNER;
    draw_frame(list, sheet, body, figure, COLOR_WHITE, still);
}

void runner_draw_ghost(DrawList *list, Rect body, const Figure *figure, Color tint, bool still) {
    unsigned sheet = body.h < TALL_FROM_PX ? SPRITE_GHOST : SPRITE_TALL_GHOST;
    draw_frame(list, sheet, body, figure, color_fade(tint, runner_presence(figure)), still);
}
