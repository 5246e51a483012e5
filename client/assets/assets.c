#include "assets/assets.h"

extern const EmbeddedFile assets_files[];

const EmbeddedFile *assets_sprites(void) {
    return embedded_find(assets_files, "sprites.png");
}

const EmbeddedFile *assets_icon(void) {
    return embedded_find(assets_files, "ghostclimb.png");
}

const EmbeddedFile *assets_sound(Sound sound) {
    static const char *const names[SOUND_COUNT] = {
        [SOUND_JUMP] = "jump.wav",
        [SOUND_DOUBLE_JUMP] = "double_jump.wav",
        [SOUND_LAND] = "land.wav",
        [SOUND_COIN] = "coin.wav",
        [SOUND_KEY] = "key.wav",
        [SOUND_SPRING] = "spring.wav",
        [SOUND_CRUMBLE] = "crumble.wav",
        [SOUND_KICK] = "kick.wav",
        [SOUND_SKID] = "skid.wav",
        [SOUND_SPRINT] = "sprint.wav",
        [SOUND_HURT] = "hurt.wav",
        [SOUND_ORB] = "orb.wav",
        [SOUND_CHECKPOINT] = "checkpoint.wav",
        [SOUND_COMBO_1] = "combo_1.wav",
        [SOUND_COMBO_2] = "combo_2.wav",
        [SOUND_COMBO_3] = "combo_3.wav",
        [SOUND_COMBO_4] = "combo_4.wav",
        [SOUND_COMBO_5] = "combo_5.wav",
        [SOUND_COMBO_6] = "combo_6.wav",
        [SOUND_COMBO_7] = "combo_7.wav",
        [SOUND_COMBO_8] = "combo_8.wav",
        [SOUND_TIDE_WARNING] = "tide_warning.wav",
        [SOUND_FALL] = "fall.wav",
        [SOUND_GOAL] = "goal.wav",
        [SOUND_OVERTAKE] = "overtake.wav",
        [SOUND_RECORD] = "record.wav",
        [SOUND_MENU_MOVE] = "menu_move.wav",
        [SOUND_MENU_CONFIRM] = "menu_confirm.wav",
        [SOUND_MENU_BACK] = "menu_back.wav",
        [SOUND_COUNTDOWN] = "countdown.wav",
        [SOUND_GO] = "go.wav",
    };
    return embedded_find(assets_files, names[sound]);
}
