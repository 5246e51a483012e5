/* A runner on a course, with ghosts that tests put where they like, and ways to read the picture.
 */
#pragma once

#include "replay/course.h"
#include "view/scene.h"
#include "view/sound.h"

enum {
    RIG_MAX_GHOSTS = 1000
};

typedef struct {
    Course *course;
    SimState state;
    SceneAnimation animation;
    Avatar avatars[RIG_MAX_GHOSTS];
    SceneGhost ghosts[RIG_MAX_GHOSTS];
    Scene scene;
    Canvas canvas;
    DrawList list;
} Rig;

/* Takes the course. */
Rig *rig_new(Course *course);
void rig_free(Rig *rig);
DEFINE_AUTO(Rig, rig_free)

/* A level `width_px` wide and 600 high with a floor 32 thick, a start at x = 100, a goal at the far
 * end, and these boxes too. */
Course *rig_level(int32_t width_px, const LevelBox *boxes, size_t count);
/* The same for an acrobat, of any height. */
Course *rig_acrobat_level(int32_t width_px, int32_t height_px, const LevelBox *boxes, size_t count);

/* Returns what was heard. */
SoundSet rig_play(Rig *rig, SimKeys keys, unsigned ticks);
/* Puts the runner in the air there, and the view on them. */
void rig_move_runner(Rig *rig, int32_t x_px, int32_t y_px);

/* Adds a ghost that stands at the runner's x, and has climbed to this height. */
SceneGhost *rig_add_ghost(Rig *rig, const char *name, GhostKind kind, int32_t height_px);

/* Draws the scene and the HUD afresh. */
void rig_draw(Rig *rig);
/* Draws, and returns the command for the followed runner. */
DrawCommand rig_runner(Rig *rig);

/* The last command that shows one of `count` frames, or exactly this text. NULL if none does. */
const DrawCommand *list_find_sprite(const DrawList *list, unsigned first, unsigned count);
const DrawCommand *list_find_text(const DrawList *list, const char *text);
