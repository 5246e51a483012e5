#include "game/profile/journal.h"

#include "base/crc32.h"
#include "replay/recorder.h"

enum {
    JOURNAL_VERSION = 1,
    CRC_SIZE = 4,
    RECORD_OVERHEAD = BYTES_VARINT_MAX + CRC_SIZE,
    HEAD_SIZE_WITHOUT_LEVEL = 256,
};

static void write_record(ByteWriter *writer, const uint8_t *payload, size_t size) {
    if (size > 0) {
        bytes_write_blob(writer, payload, size);
        bytes_write_uint(writer, crc32_of(payload, size), CRC_SIZE);
    }
}

static Blob *encode_records(const uint8_t *head, size_t head_size, Inputs inputs) {
    size_t capacity = head_size + RECORD_OVERHEAD + inputs.count + RECORD_OVERHEAD;
    ByteWriter writer = bytes_writer(memory_alloc(capacity), capacity);
    write_record(&writer, head, head_size);
    write_record(&writer, inputs.spans, inputs.count);
    return blob_take(writer.data, writer.size);
}

Blob *journal_encode(const Course *course, RunOrigin origin, const char *destination,
                     Inputs inputs) {
    size_t capacity = HEAD_SIZE_WITHOUT_LEVEL + course->record.level_size;
    AUTO_FREE uint8_t *head = memory_alloc(capacity);
    ByteWriter writer = bytes_writer(head, capacity);
    bytes_write_varint(&writer, JOURNAL_VERSION);
    bytes_write_varint(&writer, origin);
    bytes_write_string(&writer, destination);
    content_write_course(&writer, &course->record);
    return encode_records(head, writer.size, inputs);
}

Blob *journal_encode_keys(Inputs inputs) {
    return encode_records(NULL, 0, inputs);
}

/* A reader over the next record, which has failed already if the record is cut or altered. */
static ByteReader read_record(ByteReader *journal) {
    size_t size = 0;
    const uint8_t *payload = bytes_read_blob(journal, CONTENT_MAX_SIZE, &size);
    uint64_t crc = bytes_read_uint(journal, CRC_SIZE);
    if (journal->failed || crc != crc32_of(payload, size)) {
        return (ByteReader){.failed = true};
    }
    return bytes_reader(payload, size);
}

static Recorder *read_head(ByteReader head, char *destination, Error **error) {
    if (bytes_read_varint(&head, UINT32_MAX) > JOURNAL_VERSION) {
        return error_null(error, ERROR_NEWER_VERSION, "a newer game wrote the journal");
    }
    RunOrigin origin = (RunOrigin)bytes_read_varint(&head, ORIGIN_COUNT - 1);
    bytes_read_string(&head, destination, JOURNAL_DESTINATION_SIZE);
    CourseRecord record = content_read_course(&head);
    if (!bytes_finished(&head)) {
        return error_null(error, ERROR_DAMAGED, "the journal's start is damaged");
    }
    AUTO(Course) course = course_new_from_record(&record, error);
    return course ? recorder_new(course, origin) : NULL;
}

Run *journal_decode(const void *data, size_t size, char destination[JOURNAL_DESTINATION_SIZE],
                    Error **error) {
    ByteReader journal = bytes_reader(data, size);
    AUTO(Recorder) recorder = read_head(read_record(&journal), destination, error);
    if (!recorder) {
        return NULL;
    }
    for (ByteReader spans = read_record(&journal); !spans.failed; spans = read_record(&journal)) {
        recorder_feed(recorder, (Inputs){spans.data, spans.size}, SIM_MAX_TICKS);
    }
    if (recorder_state(recorder)->tick == 0) {
        return error_null(error, ERROR_EMPTY, "the journal holds no keys");
    }
    return recorder_run(recorder, NULL);
}
