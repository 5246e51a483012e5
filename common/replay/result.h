/* What a run achieved. Screen, file, ghost and board all get it from here. Freestanding. */
#pragma once

#include "base/bytes.h"
#include "sim/sim.h"

typedef struct {
    uint32_t ticks;
    int32_t height_px;
    uint32_t height_tick;
    uint32_t score;
    SimEnd end;
    uint64_t hash; /* of the final state */
} RunResult;

RunResult result_of(const SimState *state, const SimCourse *course);
bool result_equal(const RunResult *a, const RunResult *b);

/* Any climb can stand on a board; a level run only if it reached the goal. */
bool result_is_ranked(const RunResult *result, SimMode mode);

/* A board's sort key, below 2^53: the smaller is the better run. Climbs go by height and then by
 * how soon it was reached, levels by time. Equal keys go to the earlier submission. */
uint64_t result_order(const RunResult *result, SimMode mode);

void result_write(ByteWriter *writer, const RunResult *result);
RunResult result_read(ByteReader *reader);

enum {
    RESULT_TEXT_SIZE = 24
};

/* As people read them: "12.34 m", and "1:02.35" or "1:00:02.35". Each returns `text`. */
const char *result_format_height(char text[RESULT_TEXT_SIZE], int32_t height_px);
const char *result_format_time(char text[RESULT_TEXT_SIZE], uint32_t ticks);
/* Whichever of the two the mode is ranked by. */
const char *result_format(char text[RESULT_TEXT_SIZE], const RunResult *result, SimMode mode);
