/* The words that logs, traces, maps and JSON use for the simulation's enums. */
#pragma once

#include "sim/sim.h"

extern const char *const sim_mode_names[MODE_COUNT];
extern const char *const sim_movement_names[MOVEMENT_COUNT];
extern const char *const sim_end_names[END_COUNT];
extern const char *const sim_pose_names[POSE_COUNT];
extern const char *const sim_event_names[EVENT_COUNT];
extern const char *const sim_platform_names[PLATFORM_KIND_COUNT];
extern const char *const sim_box_names[BOX_KIND_COUNT];
extern const char *const sim_heading_names[HEADING_COUNT];
extern const char *const sim_pit_names[PIT_COUNT];
