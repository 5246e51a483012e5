#include "web/entrant.h"

#include "replay/level_codec.h"
#include "web/browser.h"

static bool build_level(Level *level, const CourseRecord *record, const Rules *rules) {
    ByteReader reader = bytes_reader(record->level, record->level_size);
    LevelPlan plan = level_codec_read_head(&reader);
    level_codec_read_boxes(&reader, &plan, browser_allocate(plan.box_count * sizeof(LevelBox)));
    size_t grid_size = 0;
    return bytes_finished(&reader) && level_measure(&plan, rules, &grid_size) == LEVEL_OK &&
           level_build(level, &plan, rules, browser_allocate(grid_size)) == LEVEL_OK;
}

static bool build_course(Entrant *entrant) {
    const CourseRecord *record = &entrant->content.course;
    const Rules *rules = rules_find(record->rules_id);
    Level *level = record->mode == MODE_LEVEL ? &entrant->level : NULL;
    entrant->course = (SimCourse){rules, record->mode, record->seed, level};
    return rules && (!level || build_level(level, record, rules));
}

bool entrant_load(Entrant *entrant, const char *name, const uint8_t *content, size_t size) {
    if (!content_read(&entrant->content, content, size) || !build_course(entrant)) {
        return false;
    }
    Verifier verifier;
    verifier_start(&verifier, &entrant->course, &entrant->content);
    verifier_feed(&verifier, entrant->content.inputs);
    entrant->agrees = verifier_finish(&verifier) == VERIFY_OK;

    entrant->name = name;
    playback_start(&entrant->playback, &entrant->course, entrant->content.inputs);
    playback_seek(&entrant->playback, SIM_MAX_TICKS);
    entrant->result = result_of(&entrant->playback.state, &entrant->course);
    return true;
}
