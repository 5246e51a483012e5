#include "game/profile/journal.h"

#include "os/file.h"
#include "os/file_lock.h"
#include "replay/recorder.h"

#include <glib/gstdio.h>
#include <zlib.h>

enum {
    JOURNAL_VERSION = 1,
    CRC_SIZE = 4,
    MAX_SERVER_SIZE = 1024,
    MAX_FILE_SIZE = 2 * CONTENT_MAX_SIZE,
};

static const char suffix[] = ".journal";

struct Journal {
    Worker *worker;
    Span spans[JOURNAL_FLUSH_TICKS];
    size_t span_count;
    bool safe;
    /* The worker's. After a failed write there is no file, as what followed would be unreadable. */
    char *path;
    FileLock *file;
    bool created;
};

typedef struct {
    Journal *journal;
    size_t size;
    uint8_t record[];
} Append;

static uint64_t crc_of(const uint8_t *data, size_t size) {
    return crc32_z(0, data, size);
}

static void append_record(void *data) {
    const Append *append = data;
    Journal *journal = append->journal;
    if (!journal->created) {
        journal->created = true;
        journal->file = file_lock_create(journal->path, NULL);
    }
    if (journal->file && !file_lock_append(journal->file, append->record, append->size)) {
        RELEASE(journal->file, file_lock_release);
    }
}

static void add_record(Journal *journal, const uint8_t *payload, size_t size) {
    size_t capacity = BYTES_VARINT_MAX + size + CRC_SIZE;
    Append *append = memory_alloc(sizeof *append + capacity);
    ByteWriter writer = bytes_writer(append->record, capacity);
    bytes_write_blob(&writer, payload, size);
    bytes_write_uint(&writer, crc_of(payload, size), CRC_SIZE);
    append->journal = journal;
    append->size = writer.size;
    worker_add(journal->worker, append_record, free, append);
}

static void write_head(ByteWriter *writer, const Course *course, RunOrigin origin,
                       const char *server) {
    bytes_write_varint(writer, JOURNAL_VERSION);
    bytes_write_varint(writer, origin);
    bytes_write_string(writer, server);
    content_write_course(writer, &course->record);
}

Journal *journal_begin(Worker *worker, const char *folder, const Course *course, RunOrigin origin,
                       const char *server) {
    AUTO_FREE char *unique = g_uuid_string_random();
    Journal *journal = memory_new(Journal, 1);
    journal->worker = worker;
    journal->path = g_strconcat(folder, G_DIR_SEPARATOR_S, unique, suffix, NULL);

    ByteWriter counter = bytes_counter();
    write_head(&counter, course, origin, server);
    AUTO_FREE uint8_t *head = memory_alloc(counter.size);
    ByteWriter writer = bytes_writer(head, counter.size);
    write_head(&writer, course, origin, server);
    add_record(journal, head, writer.size);
    return journal;
}

void journal_record(Journal *journal, SimKeys keys) {
    journal->spans[journal->span_count++] = span_make(keys, 1);
    if (journal->span_count == JOURNAL_FLUSH_TICKS) {
        journal_flush(journal);
    }
}

void journal_record_all(Journal *journal, Inputs inputs) {
    journal_flush(journal);
    if (inputs.count > 0) {
        add_record(journal, inputs.spans, inputs.count);
    }
}

void journal_flush(Journal *journal) {
    if (journal->span_count > 0) {
        add_record(journal, journal->spans, journal->span_count);
        journal->span_count = 0;
    }
}

static void close_file(void *data) {
    Journal *journal = data;
    if (journal->safe) {
        g_remove(journal->path);
    }
    RELEASE(journal->file, file_lock_release);
    free(journal->path);
}

void journal_end(Journal *journal, bool safe) {
    journal_flush(journal);
    journal->safe = safe;
    worker_add(journal->worker, close_file, free, journal);
}

/* A reader over the next record, which has failed already if the record is cut or altered. */
static ByteReader read_record(ByteReader *file) {
    size_t size = 0;
    const uint8_t *payload = bytes_read_blob(file, CONTENT_MAX_SIZE, &size);
    uint64_t crc = bytes_read_uint(file, CRC_SIZE);
    if (file->failed || crc != crc_of(payload, size)) {
        return (ByteReader){.failed = true};
    }
    return bytes_reader(payload, size);
}

static Recorder *read_head(ByteReader head, char server[MAX_SERVER_SIZE], Error **error) {
    if (bytes_read_varint(&head, UINT32_MAX) > JOURNAL_VERSION) {
        error_put(error, ERROR_NEWER_VERSION, "a newer game wrote the journal");
        return NULL;
    }
    RunOrigin origin = (RunOrigin)bytes_read_varint(&head, ORIGIN_COUNT - 1);
    bytes_read_string(&head, server, MAX_SERVER_SIZE);
    CourseRecord record = content_read_course(&head);
    if (!bytes_finished(&head)) {
        error_put(error, ERROR_DAMAGED, "the journal's start is damaged");
        return NULL;
    }
    AUTO(Course) course = course_new_from_record(&record, error);
    return course ? recorder_new(course, origin) : NULL;
}

Recovery *journal_parse(const void *data, size_t size, Error **error) {
    ByteReader file = bytes_reader(data, size);
    char server[MAX_SERVER_SIZE];
    AUTO(Recorder) recorder = read_head(read_record(&file), server, error);
    if (!recorder) {
        return NULL;
    }
    for (ByteReader spans = read_record(&file); !spans.failed; spans = read_record(&file)) {
        recorder_feed(recorder, (Inputs){spans.data, spans.size}, SIM_MAX_TICKS);
    }
    if (recorder_state(recorder)->tick == 0) {
        error_put(error, ERROR_EMPTY, "the journal holds no keys");
        return NULL;
    }
    Recovery *recovery = memory_new(Recovery, 1);
    recovery->run = recorder_run(recorder, NULL);
    recovery->server = text_copy(server);
    return recovery;
}

static Recovery *recover_file(const char *path) {
    if (!g_str_has_suffix(path, suffix) || file_lock_is_held(path)) {
        return NULL;
    }
    AUTO(Blob) bytes = file_read(path, MAX_FILE_SIZE, NULL);
    if (!bytes) {
        return NULL;
    }
    AUTO(Error) error = NULL;
    Recovery *recovery = journal_parse(bytes->data, bytes->size, &error);
    if (recovery) {
        recovery->path = text_copy(path);
    } else if (error->code != ERROR_NEWER_VERSION) {
        g_remove(path);
    }
    return recovery;
}

GPtrArray *journal_recover(const char *folder) {
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)recovery_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        AUTO_FREE char *path = g_build_filename(folder, name, NULL);
        Recovery *recovery = recover_file(path);
        if (recovery) {
            g_ptr_array_add(found, recovery);
        }
    }
    return found;
}

void recovery_free(Recovery *recovery) {
    run_unref(recovery->run);
    free(recovery->server);
    free(recovery->path);
    free(recovery);
}
