/* Lists what a course is built of, in the order of the numbers that traces use. Platforms and boxes
 * take one form here. Plain values, in the simulation's units. */
#pragma once

#include "base/terms.h"
#include "sim/resume.h"

/* A platform or a box. */
typedef struct {
    uint32_t index;
    unsigned kind;     /* one of layout_kinds() */
    int64_t left, top; /* of one that moves, at the left end of its travel */
    int64_t width, thickness;
    int64_t travel, shift; /* how far right of `left` it ever gets, and is on the layout's tick */
    int64_t base;          /* in a tower: the height of its row, or of its piece's entry */
    const char *heading;   /* or "" */
    const char *piece;     /* in `ascent` */
    bool is_floor, on_safe_line;
} Block;

typedef struct {
    const SimCourse *course;
    const OwnPlatforms *own;
    uint32_t tick, index;
    Tower tower;
    Platform row[TOWER_ROW_MAX];
    unsigned row_size, row_used;
} Layout;

/* Borrows both pointers. */
Layout layout_start(const SimCourse *course, const OwnPlatforms *own, uint32_t tick);
/* False after a level's last box. A tower has no end. */
bool layout_next(Layout *layout, Block *block);
/* Goes forward to a number. False if nothing has it. */
bool layout_find(Layout *layout, uint32_t index, Block *block);

/* Otherwise it is built of platforms. */
static inline bool layout_has_boxes(const SimCourse *course) {
    return course->level || course->mode == MODE_ASCENT;
}

/* "box" or "platform". */
const char *layout_noun(const SimCourse *course);
Terms layout_kinds(const SimCourse *course);
