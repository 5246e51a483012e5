/* How fast ascent can be climbed: a beam search over moves of 6 ticks. It measures what each of
 * the acrobat's skills is worth, and sets the diamond medal. Any thread. */
#pragma once

#include "replay/run.h"

/* What a line may do, as bits. Where a piece's safe line needs a move, any line may use it. */
enum {
    LINE_MOMENTUM = 1,
    LINE_KICKS = 2,
    LINE_DOUBLE_JUMPS = 4,
    LINE_FAST_LEDGES = 8, /* to land off the safe line */
    LINE_SAFE = 0,
    LINE_ANYTHING = 15
};

typedef struct {
    uint32_t allowed;
    uint32_t width;     /* states that it keeps after each move */
    int32_t height_px;  /* it stops here */
    uint32_t max_ticks; /* or here */
} LineSearch;

typedef struct {
    int32_t height_px;
    uint32_t ticks;
} LineResult;

/* The tide is left out. `piece_ticks`, unless NULL, gets for each piece on the way the tick at
 * which its top was passed. */
LineResult best_line_search(const SimCourse *course, LineSearch search, uint32_t *piece_ticks);

/* The highest run that it finds ahead of the tide, with no label. Work grows with `width`. */
Run *best_line_play(Course *course, uint32_t width);
