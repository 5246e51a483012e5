#include "replay/level_download.h"

#include "replay/level_name.h"

static void write_level(ByteWriter *writer, const Course *level) {
    content_write_course(writer, &level->record);
    bytes_write_string(writer, level->title);
    bytes_write_string(writer, level->author);
}

Blob *level_download_write(const Course *level) {
    ByteWriter counter = bytes_counter();
    write_level(&counter, level);
    ByteWriter writer = bytes_writer(memory_new(uint8_t, counter.size), counter.size);
    write_level(&writer, level);
    return blob_take(writer.data, writer.size);
}

Course *level_download_read(const Blob *download, Error **error) {
    ByteReader reader = bytes_reader(download->data, download->size);
    CourseRecord record = content_read_course(&reader);
    char title[COURSE_TITLE_SIZE];
    char author[COURSE_AUTHOR_SIZE];
    bytes_read_string(&reader, title, sizeof title);
    bytes_read_string(&reader, author, sizeof author);
    if (!bytes_finished(&reader) || record.mode != MODE_LEVEL) {
        return error_null(error, ERROR_MALFORMED, "the server sent a level that cannot be read");
    }
    Course *level = course_new_from_record(&record, error);
    if (level) {
        level_name_set_title(level, title, author);
    }
    return level;
}
