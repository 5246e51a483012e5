/* The sounds that the game can ask for. A set of them has a bit for each. */
#pragma once

#include "view/scene_animation.h"

typedef enum {
    SOUND_JUMP,
    SOUND_DOUBLE_JUMP,
    SOUND_LAND,
    SOUND_COIN,
    SOUND_KEY,
    SOUND_SPRING,
    SOUND_CRUMBLE,
    SOUND_KICK,
    SOUND_SKID,
    SOUND_SPRINT,
    SOUND_HURT,
    SOUND_ORB,
    SOUND_CHECKPOINT,
    SOUND_COMBO_1,
    SOUND_COMBO_2,
    SOUND_COMBO_3,
    SOUND_COMBO_4,
    SOUND_COMBO_5,
    SOUND_COMBO_6,
    SOUND_COMBO_7,
    SOUND_COMBO_8,
    SOUND_TIDE_WARNING,
    SOUND_FALL,
    SOUND_GOAL,
    SOUND_OVERTAKE,
    SOUND_RECORD,
    SOUND_MENU_MOVE,
    SOUND_MENU_CONFIRM,
    SOUND_MENU_BACK,
    SOUND_COUNTDOWN,
    SOUND_GO,
    SOUND_COUNT,
} Sound;

enum {
    COMBO_NOTES = SOUND_COMBO_8 - SOUND_COMBO_1 + 1
};

typedef uint32_t SoundSet;
_Static_assert(SOUND_COUNT <= 32, "each sound has a bit");

static inline SoundSet sound_bit(Sound sound) {
    return 1U << sound;
}

/* What the followed runner's last tick sounds like: all up to SOUND_GOAL. The animation has taken
 * that tick. */
SoundSet sounds_of_tick(const SceneAnimation *animation, const SimState *state,
                        const SimCourse *course, const SimEvents *events);
