#include "game/app/mood.h"

#include "view/maths.h"

enum {
    /* The tide is heard from further off than it is warned of on the screen. */
    TIDE_FAR_PX = 360,
    PX_PER_METRE = 100,
    LEVEL_START_M = 12 /* a level is short and may be flat, so its music builds with time */
};

MusicMood mood_of_game(const ScreenStack *screens, const Services *services) {
    const Settings *settings = services->ui->settings;
    const Race *race = play_screen_race(screens);
    const OnlineRoom *room = room_client_room(services->online->room);
    bool in_match = room && room->view.phase != ROOM_LOBBY;
    MusicMood mood = {race || in_match ? SONG_CLIMB : SONG_TITLE,
                      .music_percent = settings->music_volume, .rumble_percent = settings->volume};
    bool in_menu = screen_top(screens)->type->lay_out != NULL;
    if (race && race->attempt.phase == RACE_RUNNING && (!in_menu || in_match)) {
        const SimState *state = recorder_state(race->attempt.recorder);
        const SimCourse *course = &race->plan.choice.course->sim;
        mood.running = true;
        mood.height_m = course->level
                            ? LEVEL_START_M + 2.0F * (float)state->tick / SIM_TICKS_PER_SECOND
                            : (float)state->height_px / PX_PER_METRE;
        mood.combo = state->body.combo;
        mood.tide = scene_tide_nearness(state, course, TIDE_FAR_PX);
    }
    return mood;
}
