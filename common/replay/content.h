/* A run's canonical content: the uncompressed bytes that a .ghost file wraps and that a run's id is
 * hashed from. One run has one encoding. docs/formats.md gives the layout. Freestanding. */
#pragma once

#include "replay/inputs.h"
#include "replay/result.h"

enum {
    CONTENT_MAX_SIZE =
        3 * 1024 * 1024, /* six hours with a key change on each tick, in the largest level */
    CHECK_TICKS = 256,   /* a run holds a check of its state this often */
    CHECK_SIZE = 2,
    LEVEL_NAME_SIZE = 33,
};

/* These values are stored in replays. */
typedef enum {
    ORIGIN_PLAYED,
    ORIGIN_PRACTICE,
    ORIGIN_BOT,
    ORIGIN_EDITED,
    ORIGIN_COUNT
} RunOrigin;
extern const char *const run_origin_names[ORIGIN_COUNT];

/* A course as bytes say it. Pointers borrow from those bytes. */
typedef struct {
    uint32_t rules_id;
    SimMode mode;
    uint64_t seed;
    char level_name[LEVEL_NAME_SIZE];
    const uint8_t *level; /* see level_codec.h */
    size_t level_size;
} CourseRecord;

typedef struct {
    CourseRecord course;
    RunOrigin origin;
    RunResult claim; /* what the run says it achieved; believe it only once verified */
    Inputs inputs;
    const uint8_t *checks; /* one for each whole CHECK_TICKS of claim.ticks */
} RunContent;

/* The bytes that a level's name is spelt with: see level_name.h. */
bool content_is_name_letter(char c);

void content_write_course(ByteWriter *writer, const CourseRecord *course);
CourseRecord content_read_course(ByteReader *reader);

void content_write(ByteWriter *writer, const RunContent *content);
/* False unless the bytes are exactly one canonical run, whose inputs last as long as it claims.
 * The rules id is read first, and is set even then. */
bool content_read(RunContent *content, const uint8_t *data, size_t size);
