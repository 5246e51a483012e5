/* Ghostclimb's simulation and replays, as a library. Link with `pkg-config ghostclimb`, or with
 * CMake's Ghostclimb::ghostclimb.
 *
 * The library exports what is declared here and in the headers named here, each of which explains
 * its own part. Those that they include in turn are installed only for their types. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "base/blob.h"
#include "base/error.h"
#include "bot/bot.h"
#include "files/course_open.h"
#include "files/ghost_file.h"
#include "inspect/condition.h"
#include "inspect/expectations.h"
#include "inspect/input_log.h"
#include "inspect/invariants.h"
#include "inspect/moment.h"
#include "inspect/run_file.h"
#include "replay/course.h"
#include "replay/inputs.h"
#include "replay/playback.h"
#include "replay/recorder.h"
#include "replay/result.h"
#include "replay/run.h"
#include "sim/ascent.h"
#include "sim/box.h"
#include "sim/names.h"
#include "sim/random.h"
#include "sim/rules.h"
#include "sim/sim.h"
#include "sim/tower.h"

/* Frees the notes that course_open() added. */
void text_list_clear(TextList *list); /* NOLINT(readability-redundant-declaration) */

/* sizeof(SimState), for languages that cannot read these headers. */
size_t sim_state_size(void);

#ifdef __cplusplus
}
#endif
