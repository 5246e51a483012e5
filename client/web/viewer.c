#include "web/viewer.h"

#include "base/macros.h"
#include "sim/integer.h"
#include "view/replay_player.h"
#include "view/widgets.h"
#include "web/runtime/paint.h"

#include <stdio.h>

enum {
    OUTRO_TICKS = 2 * SIM_TICKS_PER_SECOND, /* for the dust to settle */
    RUN_UP_TICKS = SIM_TICKS_PER_SECOND / 2,
    KEYS_INSET = 20,
    KEYS_ROW = 32 /* at the foot of the picture, which name tags keep out of */
};

struct Viewer {
    bool reduced_motion;
    ReplayPlayer player;
    RunResult results[VIEWER_MAX_RUNS]; /* of simulating each run here */
    ReplayPlace places[STANDINGS_MAX];
    double blend; /* how far the picture is from the tick before to this one */
    char text[RESULT_TEXT_SIZE];
    PagePainter painter;
};

Viewer *viewer_new(bool reduced_motion) {
    Viewer *viewer = memory_new(Viewer, 1);
    viewer->reduced_motion = reduced_motion;
    return viewer;
}

void viewer_free(Viewer *viewer) {
    replay_player_clear(&viewer->player);
    free(viewer);
}

bool viewer_add(Viewer *viewer, const char *name, const uint8_t *content, size_t size) {
    GhostSet *set = &viewer->player.set;
    size_t index = arrlenu(set->ghosts);
    AUTO(Blob) bytes = blob_copy(content, size);
    AUTO(Run) run = index < VIEWER_MAX_RUNS ? run_new(bytes, NULL, NULL) : NULL;
    if (!run) {
        return false;
    }
    ghost_set_append(set, run, name, index == 0 ? GHOST_LEADER : GHOST_RIVAL);
    Playback playback = set->ghosts[index]->playback;
    playback_seek(&playback, SIM_MAX_TICKS);
    viewer->results[index] = result_of(&playback.state, playback.course);
    return true;
}

void viewer_follow(Viewer *viewer, uint32_t run) {
    viewer->player.followed = run;
    viewer_seek(viewer, viewer->player.set.tick);
}

bool viewer_agrees(const Viewer *viewer, uint32_t run) {
    return run_verify(viewer->player.set.ghosts[run]->run, NULL);
}

const char *viewer_result(Viewer *viewer, uint32_t run) {
    SimMode mode = viewer->player.set.ghosts[run]->playback.course->mode;
    return result_format(viewer->text, &viewer->results[run], mode);
}

uint32_t viewer_length(const Viewer *viewer) {
    return replay_player_length(&viewer->player);
}

uint32_t viewer_position(const Viewer *viewer) {
    return replay_player_position(&viewer->player);
}

void viewer_seek(Viewer *viewer, uint32_t tick) {
    replay_player_seek(&viewer->player, tick, RUN_UP_TICKS);
    replay_player_order(&viewer->player, viewer->places);
    viewer->blend = 1;
}

void viewer_skip(Viewer *viewer, int32_t seconds) {
    int64_t tick = viewer_position(viewer) + (int64_t)seconds * SIM_TICKS_PER_SECOND;
    viewer_seek(viewer, (uint32_t)int_max(tick, 0));
}

bool viewer_advance(Viewer *viewer, double seconds) {
    viewer->blend += seconds * SIM_TICKS_PER_SECOND;
    uint32_t end = viewer_length(viewer) + OUTRO_TICKS;
    for (; viewer->blend > 1 && viewer->player.set.tick < end; viewer->blend -= 1) {
        replay_player_step(&viewer->player);
    }
    replay_player_order(&viewer->player, viewer->places);
    bool goes_on = viewer->blend <= 1;
    viewer->blend = MIN(viewer->blend, 1);
    return goes_on;
}

const char *viewer_clock(Viewer *viewer, uint32_t ticks) {
    return result_format_time(viewer->text, ticks);
}

static const char *reading_of(Viewer *viewer, size_t run) {
    const Playback *playback = &viewer->player.set.ghosts[run]->playback;
    RunResult result = {.ticks = playback->state.tick, .height_px = playback->state.height_px};
    return result_format(viewer->text, &result, playback->course->mode);
}

const char *viewer_reading(Viewer *viewer) {
    return reading_of(viewer, viewer->player.followed);
}

uint32_t viewer_run_at(const Viewer *viewer, uint32_t place) {
    return (uint32_t)viewer->places[place].run;
}

const char *viewer_score_at(Viewer *viewer, uint32_t place) {
    ReplayPlace at = viewer->places[place];
    if (!viewer->player.set.ghosts[0]->playback.course->level ||
        viewer_has_ended(viewer, (uint32_t)at.run)) {
        return reading_of(viewer, at.run);
    }
    if (place == 0 || at.behind == STANDING_UNKNOWN) {
        return "";
    }
    uint32_t tenths = (uint32_t)(at.behind * 10 / SIM_TICKS_PER_SECOND);
    snprintf(viewer->text, sizeof viewer->text, "+%u.%u s", tenths / 10, tenths % 10);
    return viewer->text;
}

bool viewer_has_ended(const Viewer *viewer, uint32_t run) {
    return viewer->player.set.tick >= viewer->results[run].ticks;
}

void viewer_paint(Viewer *viewer, float width, float height) {
    Scene scene = {.blend = (float)viewer->blend,
                   .ghost_opacity = 0.7F,
                   .covered = KEYS_ROW,
                   .reduced_motion = viewer->reduced_motion};
    DrawList *list = paint_begin(&viewer->painter, canvas_fit_picture(width, height));
    replay_player_fill_scene(&viewer->player, &scene);
    scene_draw(list, &scene);
    scene.ghost_count = 0; /* the page lists the standings */
    scene_draw_hud(list, &scene);
    widget_keys_held(list, list->canvas.bounds.x + KEYS_INSET,
                     list->canvas.height - KEYS_ROW / 2.0F, scene.state->body.keys);
    paint_end(&viewer->painter);
}
