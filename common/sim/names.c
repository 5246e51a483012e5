#include "sim/names.h"

const char *const sim_mode_names[] = {"classic", "rush", "level", "ascent"};
const char *const sim_movement_names[] = {"climber", "smooth", "grounded", "acrobat"};
const char *const sim_end_names[] = {"stopped", "fell", "tide", "goal", "limit"};
const char *const sim_pose_names[] = {"idle",      "run",  "jump", "fall", "double_jump",
                                      "wall_jump", "skid", "kick", "hurt"};
const char *const sim_event_names[] = {
    "jump", "double_jump", "land", "bump",      "wall",  "spring", "crumble", "coin",
    "key",  "respawn",     "end",  "wall_kick", "boost", "hurt",   "orb",     "checkpoint"};
const char *const sim_platform_names[] = {"solid", "oneway", "moving", "crumbling", "spring"};
const char *const sim_box_names[] = {"coin",   "key",     "solid",      "oneway", "door",
                                     "goal",   "hazard",  "checkpoint", "spring", "crumbling",
                                     "moving", "booster", "ice",        "wind",   "orb"};
const char *const sim_heading_names[] = {"right", "left", "up"};
const char *const sim_pit_names[] = {"respawn", "lose"};
