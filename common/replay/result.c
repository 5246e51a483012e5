#include "replay/result.h"

enum {
    TICK_BITS = 21
};
_Static_assert(SIM_MAX_TICKS < 1 << TICK_BITS, "a sort key has room for any tick");

RunResult result_of(const SimState *state, const SimCourse *course) {
    return (RunResult){.ticks = state->tick,
                       .height_px = state->height_px,
                       .height_tick = state->height_tick,
                       .score = state->score,
                       .end = state->end,
                       .hash = sim_hash(state, course)};
}

bool result_equal(const RunResult *a, const RunResult *b) {
    return a->ticks == b->ticks && a->height_px == b->height_px &&
           a->height_tick == b->height_tick && a->score == b->score && a->end == b->end &&
           a->hash == b->hash;
}

bool result_is_ranked(const RunResult *result, SimMode mode) {
    return mode != MODE_LEVEL || result->end == END_GOAL;
}

uint64_t result_order(const RunResult *result, SimMode mode) {
    if (mode == MODE_LEVEL) {
        return result->ticks;
    }
    return (uint64_t)(INT32_MAX - result->height_px) << TICK_BITS | result->height_tick;
}

void result_write(ByteWriter *writer, const RunResult *result) {
    bytes_write_varint(writer, result->ticks);
    bytes_write_varint(writer, (uint32_t)result->height_px);
    bytes_write_varint(writer, result->height_tick);
    bytes_write_varint(writer, result->score);
    bytes_write_varint(writer, result->end);
    bytes_write_uint(writer, result->hash, sizeof result->hash);
}

RunResult result_read(ByteReader *reader) {
    RunResult result;
    result.ticks = (uint32_t)bytes_read_varint(reader, SIM_MAX_TICKS);
    result.height_px = (int32_t)bytes_read_varint(reader, INT32_MAX);
    result.height_tick = (uint32_t)bytes_read_varint(reader, SIM_MAX_TICKS);
    result.score = (uint32_t)bytes_read_varint(reader, UINT32_MAX);
    result.end = (SimEnd)bytes_read_varint(reader, END_COUNT - 1);
    result.hash = bytes_read_uint(reader, sizeof result.hash);
    return result;
}

/* Writes a number, padded with zeros to `digits`, then `after`. Returns the new end of the text. */
static char *put(char *text, uint32_t number, int digits, const char *after) {
    if (number >= 10 || digits > 1) {
        text = put(text, number / 10, digits - 1, "");
    }
    *text++ = (char)('0' + number % 10);
    while (*after) {
        *text++ = *after++;
    }
    *text = '\0';
    return text;
}

const char *result_format_height(char text[RESULT_TEXT_SIZE], int32_t height_px) {
    uint32_t size = height_px < 0 ? 0U - (uint32_t)height_px : (uint32_t)height_px;
    text[0] = '-';
    put(put(text + (height_px < 0), size / 100, 1, "."), size % 100, 2, " m");
    return text;
}

const char *result_format_time(char text[RESULT_TEXT_SIZE], uint32_t ticks) {
    uint32_t seconds = ticks / SIM_TICKS_PER_SECOND;
    uint32_t hundredths = ticks % SIM_TICKS_PER_SECOND * 100 / SIM_TICKS_PER_SECOND;
    bool has_hours = seconds >= 3600;
    char *at = has_hours ? put(text, seconds / 3600, 1, ":") : text;
    at = put(at, seconds / 60 % 60, has_hours ? 2 : 1, ":");
    put(put(at, seconds % 60, 2, "."), hundredths, 2, "");
    return text;
}

const char *result_format(char text[RESULT_TEXT_SIZE], const RunResult *result, SimMode mode) {
    return mode == MODE_LEVEL ? result_format_time(text, result->ticks)
                              : result_format_height(text, result->height_px);
}
