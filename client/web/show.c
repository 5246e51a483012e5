#include "web/show.h"

#include "sim/integer.h"
#include "view/scene.h"
#include "view/widgets.h"
#include "web/browser.h"
#include "web/entrant.h"
#include "web/paint.h"

enum {
    /* After the followed run ends, the rest go on for a while. */
    OUTRO_TICKS = 2 * SIM_TICKS_PER_SECOND,
    /* A seek plays this much in the ordinary way, so that it lands among dust and mid-stride. */
    RUN_UP_TICKS = SIM_TICKS_PER_SECOND / 2,
    KEYS_INSET = 24
};

struct Show {
    bool reduced_motion;
    Entrant entrants[SHOW_MAX_RUNS];
    uint32_t count;
    Entrant *followed;
    Stage stage;
    uint32_t tick; /* runs on into the outro */
    double blend;  /* how far the picture is from the tick before to this one */
    char text[RESULT_TEXT_SIZE];
    DrawList list;
};

Show *show_new(bool reduced_motion) {
    Show *show = browser_allocate(sizeof *show);
    show->reduced_motion = reduced_motion;
    return show;
}

bool show_add(Show *show, const char *name, const uint8_t *content, size_t size) {
    bool added = show->count < SHOW_MAX_RUNS &&
                 entrant_load(&show->entrants[show->count], name, content, size);
    show->count += added;
    return added;
}

void show_follow(Show *show, uint32_t run) {
    uint32_t tick = show->tick;
    show->followed = &show->entrants[run];
    show_seek(show, tick);
}

bool show_agrees(const Show *show, uint32_t run) {
    return show->entrants[run].agrees;
}

const char *show_result(Show *show, uint32_t run) {
    const Entrant *entrant = &show->entrants[run];
    return result_format(show->text, &entrant->result, entrant->course.mode);
}

uint32_t show_length(const Show *show) {
    return show->followed->result.ticks;
}

uint32_t show_position(const Show *show) {
    return show->followed->playback.state.tick;
}

static void step(Show *show) {
    for (Entrant *entrant = show->entrants; entrant < show->entrants + show->count; entrant++) {
        SimEvents events;
        bool moved = playback_step(&entrant->playback, &events);
        const SimState *state = &entrant->playback.state;
        figure_step(&entrant->figure, state, &entrant->course);
        if (entrant == show->followed) {
            stage_step(&show->stage, state, &entrant->course, moved ? &events : NULL);
        }
    }
    show->tick++;
}

void show_seek(Show *show, uint32_t tick) {
    tick = (uint32_t)int_min(tick, show_length(show));
    show->tick = tick - (uint32_t)int_min(tick, RUN_UP_TICKS);
    for (Entrant *entrant = show->entrants; entrant < show->entrants + show->count; entrant++) {
        playback_seek(&entrant->playback, show->tick);
        figure_reset(&entrant->figure, &entrant->playback.state, &entrant->course);
    }
    stage_reset(&show->stage, &show->followed->playback.state, &show->followed->course);
    while (show->tick < tick) {
        step(show);
    }
    show->blend = 1;
}

void show_skip(Show *show, int32_t seconds) {
    int64_t tick = show_position(show) + (int64_t)seconds * SIM_TICKS_PER_SECOND;
    show_seek(show, (uint32_t)int_max(tick, 0));
}

bool show_advance(Show *show, double seconds) {
    show->blend += seconds * SIM_TICKS_PER_SECOND;
    while (show->blend > 1) {
        if (show->tick >= show_length(show) + OUTRO_TICKS) {
            show->blend = 1;
            return false;
        }
        step(show);
        show->blend -= 1;
    }
    return true;
}

const char *show_clock(Show *show, uint32_t ticks) {
    return result_format_time(show->text, ticks);
}

const char *show_reading(Show *show) {
    const Entrant *entrant = show->followed;
    RunResult result = result_of(&entrant->playback.state, &entrant->course);
    return result_format(show->text, &result, entrant->course.mode);
}

static size_t list_ghosts(const Show *show, SceneGhost ghosts[SHOW_MAX_RUNS]) {
    size_t count = 0;
    for (uint32_t i = 0; i < show->count; i++) {
        const Entrant *entrant = &show->entrants[i];
        if (entrant != show->followed) {
            ghosts[count++] = (SceneGhost){
                .figure = &entrant->figure,
                .name = entrant->name,
                .kind = i == 0 ? GHOST_LEADER : GHOST_RIVAL,
                .finish_ticks = entrant->result.end == END_GOAL ? entrant->result.ticks : 0};
        }
    }
    return count;
}

void show_paint(Show *show, float aspect) {
    SceneGhost ghosts[SHOW_MAX_RUNS];
    const Entrant *followed = show->followed;
    Scene scene = {.course = &followed->course,
                   .state = &followed->playback.state,
                   .stage = &show->stage,
                   .name = followed->name,
                   .ghosts = ghosts,
                   .ghost_count = list_ghosts(show, ghosts),
                   .blend = (float)show->blend,
                   .ghost_opacity = 0.7F,
                   .reduced_motion = show->reduced_motion};
    DrawList *list = &show->list;
    paint_begin(list, aspect);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    widget_keys_held(list, KEYS_INSET - list->margin, VIEW_HEIGHT - KEYS_INSET,
                     scene.state->body.keys);
    paint_list(list);
}
