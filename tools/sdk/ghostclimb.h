/* Ghostclimb's simulation and replays, as a library. Link with `pkg-config ghostclimb`, or with
 * CMake's Ghostclimb::ghostclimb. Each header that this one includes explains its own part. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#include "bot/bot.h"
#include "log/input_log.h"
#include "log/run_file.h"
#include "replay/course_ref.h"
#include "replay/ghost_file.h"
#include "replay/playback.h"
#include "replay/recorder.h"
#include "sim/names.h"

G_END_DECLS
