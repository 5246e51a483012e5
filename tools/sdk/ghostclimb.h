/* Ghostclimb's simulation and replays, as a library. Link with `pkg-config ghostclimb`, or with
 * CMake's Ghostclimb::ghostclimb. Each header that this one includes explains its own part. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "bot/bot.h"
#include "files/course_open.h"
#include "files/ghost_file.h"
#include "inspect/input_log.h"
#include "inspect/run_file.h"
#include "replay/course_spec.h"
#include "replay/playback.h"
#include "replay/recorder.h"
#include "sim/names.h"
#include "sim/random.h"

#ifdef __cplusplus
}
#endif
