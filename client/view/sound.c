#include "view/sound.h"

#include "view/maths.h"
#include "view/scene.h"

enum {
    WARNING_TICKS = 48
};

SoundSet sounds_of_tick(const SimState *state, const SimCourse *course, const SimEvents *events) {
    static const struct {
        SimEvent event;
        Sound sound;
    } causes[] = {
        {EVENT_JUMP, SOUND_JUMP},       {EVENT_DOUBLE_JUMP, SOUND_DOUBLE_JUMP},
        {EVENT_LAND, SOUND_LAND},       {EVENT_SPRING, SOUND_SPRING},
        {EVENT_CRUMBLE, SOUND_CRUMBLE}, {EVENT_COIN, SOUND_COIN},
        {EVENT_KEY, SOUND_KEY},         {EVENT_RESPAWN, SOUND_FALL},
    };
    SoundSet sounds = 0;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        sounds |= sim_happened(events, causes[i].event) ? sound_bit(causes[i].sound) : 0;
    }
    if (sim_happened(events, EVENT_END)) {
        sounds |= sound_bit(state->end == END_GOAL ? SOUND_GOAL : SOUND_FALL);
    }
    if (state->tick % WARNING_TICKS == 0 && scene_tide_danger(state, course) > 0) {
        sounds |= sound_bit(SOUND_TIDE_WARNING);
    }
    return sounds;
}
