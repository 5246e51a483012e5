/* Verifies one run with the freestanding code alone, for tests/e2e/test_determinism.py to build for
 * other processors. */

#include "portable.h"

#include "replay/level_codec.h"
#include "replay/verifier.h"

static uint8_t input[CONTENT_MAX_SIZE];
static LevelBox boxes[LEVEL_MAX_BOXES];
static uint32_t grid[1 << 18];

uint8_t *portable_input(void) {
    return input;
}

static bool build_level(Level *level, const CourseRecord *record, const Rules *rules) {
    ByteReader reader = bytes_reader(record->level, record->level_size);
    LevelPlan plan = level_codec_read_head(&reader);
    if (plan.box_count > LEVEL_MAX_BOXES) {
        return false;
    }
    level_codec_read_boxes(&reader, &plan, boxes);
    size_t size = 0;
    return level_measure(&plan, rules, &size) == LEVEL_OK && size <= sizeof grid &&
           level_build(level, &plan, rules, grid) == LEVEL_OK;
}

uint64_t portable_verify(size_t size) {
    RunContent content;
    if (!content_read(&content, input, size)) {
        return 0;
    }
    Level level;
    const CourseRecord *record = &content.course;
    SimCourse course = {.rules = rules_find(record->rules_id),
                        .mode = record->mode,
                        .seed = record->seed,
                        .level = record->level ? &level : NULL};
    if (!course.rules || (record->level && !build_level(&level, record, course.rules))) {
        return 0;
    }
    Verifier verifier;
    verifier_start(&verifier, &course, &content);
    verifier_feed(&verifier, content.inputs);
    return verifier_finish(&verifier) == VERIFY_OK ? sim_hash(&verifier.state, &course) : 0;
}

#ifdef PORTABLE_MAIN
#include <inttypes.h>
#include <stdio.h>

int main(void) {
    printf("%016" PRIx64 "\n", portable_verify(fread(input, 1, sizeof input, stdin)));
    return 0;
}
#endif
