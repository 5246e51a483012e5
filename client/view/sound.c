#include "view/sound.h"

#include "view/scene.h"

enum {
    WARNING_TICKS = 48
};

/* Each step of a combo is a note higher. Past the top, it goes round the upper half of them. */
static SoundSet sounds_of_speed(const SceneAnimation *animation) {
    const Combo *combo = &animation->combo;
    SoundSet sounds = animation->sprint_age == 0 ? sound_bit(SOUND_SPRINT) : 0;
    if (!combo->broken && combo->age == 0) {
        uint32_t note = combo->count - 1;
        note = note < COMBO_NOTES ? note : COMBO_NOTES / 2 + note % (COMBO_NOTES / 2);
        sounds |= sound_bit((Sound)(SOUND_COMBO_1 + note));
    }
    if (animation->avatar.pose == POSE_SKID && animation->avatar.pose_age == 0) {
        sounds |= sound_bit(SOUND_SKID);
    }
    return sounds;
}

SoundSet sounds_of_tick(const SceneAnimation *animation, const SimState *state,
                        const SimCourse *course, const SimEvents *events) {
    static const struct {
        SimEvent event;
        Sound sound;
    } causes[] = {
        {EVENT_JUMP, SOUND_JUMP},
        {EVENT_DOUBLE_JUMP, SOUND_DOUBLE_JUMP},
        {EVENT_LAND, SOUND_LAND},
        {EVENT_SPRING, SOUND_SPRING},
        {EVENT_CRUMBLE, SOUND_CRUMBLE},
        {EVENT_COIN, SOUND_COIN},
        {EVENT_KEY, SOUND_KEY},
        {EVENT_RESPAWN, SOUND_FALL},
        {EVENT_KICK, SOUND_KICK},
        {EVENT_BOOST, SOUND_SPRINT},
        {EVENT_HURT, SOUND_HURT},
        {EVENT_ORB, SOUND_ORB},
        {EVENT_CHECKPOINT, SOUND_CHECKPOINT},
    };
    SoundSet sounds = sounds_of_speed(animation);
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        sounds |= sim_happened(events, causes[i].event) ? sound_bit(causes[i].sound) : 0;
    }
    if (sim_happened(events, EVENT_END)) {
        sounds |= sound_bit(state->end == END_GOAL ? SOUND_GOAL : SOUND_FALL);
    }
    if (state->tick % WARNING_TICKS == 0 &&
        scene_tide_nearness(state, course, SCENE_TIDE_WARNING_PX) > 0) {
        sounds |= sound_bit(SOUND_TIDE_WARNING);
    }
    return sounds;
}
