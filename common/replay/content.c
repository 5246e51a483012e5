#include "replay/content.h"

const char *const run_origin_names[] = {"played", "practice", "bot", "edited"};

bool content_is_name_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_' ||
           (uint8_t)c >= 0x80;
}

static bool is_level_name(const char *name) {
    const char *end = name;
    while (content_is_name_letter(*end)) {
        end++;
    }
    return end > name && *end == '\0';
}

static size_t checks_size(const RunResult *claim) {
    return claim->ticks / CHECK_TICKS * CHECK_SIZE;
}

void content_write_course(ByteWriter *writer, const CourseRecord *course) {
    bytes_write_varint(writer, course->rules_id);
    bytes_write_varint(writer, course->mode);
    if (course->mode == MODE_LEVEL) {
        bytes_write_string(writer, course->level_name);
        bytes_write_blob(writer, course->level, course->level_size);
    } else {
        bytes_write_varint(writer, course->seed);
    }
}

CourseRecord content_read_course(ByteReader *reader) {
    CourseRecord course = {0};
    course.rules_id = (uint32_t)bytes_read_varint(reader, UINT32_MAX);
    course.mode = (SimMode)bytes_read_varint(reader, MODE_COUNT - 1);
    if (course.mode == MODE_LEVEL) {
        bytes_read_string(reader, course.level_name, sizeof course.level_name);
        reader->failed |= !is_level_name(course.level_name);
        course.level = bytes_read_blob(reader, CONTENT_MAX_SIZE, &course.level_size);
    } else {
        course.seed = bytes_read_varint(reader, UINT64_MAX);
    }
    return course;
}

void content_write(ByteWriter *writer, const RunContent *content) {
    content_write_course(writer, &content->course);
    bytes_write_varint(writer, content->origin);
    result_write(writer, &content->claim);
    bytes_write(writer, content->checks, checks_size(&content->claim));
    bytes_write_blob(writer, content->inputs.spans, content->inputs.count);
}

bool content_read(RunContent *content, const uint8_t *data, size_t size) {
    ByteReader reader = bytes_reader(data, size);
    content->course = content_read_course(&reader);
    content->origin = (RunOrigin)bytes_read_varint(&reader, ORIGIN_COUNT - 1);
    content->claim = result_read(&reader);
    content->checks = bytes_read(&reader, checks_size(&content->claim));
    content->inputs.spans = bytes_read_blob(&reader, SIM_MAX_TICKS, &content->inputs.count);
    return bytes_finished(&reader) && inputs_ticks(content->inputs) == content->claim.ticks &&
           inputs_are_canonical(content->inputs);
}
