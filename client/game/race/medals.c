#include "game/race/medals.h"

#include "base/array.h"
#include "game/profile/replay_list.h"

typedef struct {
    Course *course;
    TaskId job; /* 0 once it is done */
    Medals medals;
} CourseMedals;

struct MedalCache {
    const GamePlatform *platform;
    CourseMedals **courses; /* an array */
};

/* The job: from a course to each medal's label and content. */
static Blob *play_bots(const Blob *input) {
    ByteReader reader = bytes_reader(input->data, input->size);
    CourseRecord record = content_read_course(&reader);
    AUTO(Course) course = course_new_from_record(&record, NULL);
    Medals medals;
    bot_play_medals(course, medals.runs);
    size_t capacity = 0;
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        capacity += RUN_PLAYER_SIZE + 2 * BYTES_VARINT_MAX + medals.runs[medal]->bytes->size;
    }
    ByteWriter writer = bytes_writer(memory_alloc(capacity), capacity);
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        AUTO(Run) run = medals.runs[medal];
        bytes_write_string(&writer, run->player);
        bytes_write_blob(&writer, run->bytes->data, run->bytes->size);
    }
    return blob_take(writer.data, writer.size);
}

static TaskId start_bots(const GamePlatform *platform, const Course *course) {
    ByteWriter counter = bytes_counter();
    content_write_course(&counter, &course->record);
    ByteWriter writer = bytes_writer(memory_alloc(counter.size), counter.size);
    content_write_course(&writer, &course->record);
    AUTO(Blob) input = blob_take(writer.data, writer.size);
    return platform->start_job(platform->context, play_bots, input);
}

static void take_medals(CourseMedals *entry, const Blob *output) {
    ByteReader reader = bytes_reader(output->data, output->size);
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        char label[RUN_PLAYER_SIZE];
        size_t size = 0;
        bytes_read_string(&reader, label, sizeof label);
        const uint8_t *data = bytes_read_blob(&reader, CONTENT_MAX_SIZE, &size);
        AUTO(Blob) content = blob_copy(data, size);
        entry->medals.runs[medal] = run_new_on(entry->course, content, label, NULL);
    }
    entry->job = 0;
}

MedalCache *medal_cache_new(const GamePlatform *platform) {
    return memory_copy(&(MedalCache){.platform = platform}, sizeof(MedalCache));
}

const Medals *medal_cache_find(MedalCache *cache, Course *course) {
    for (size_t i = arrlenu(cache->courses); i-- > 0;) {
        if (course_equal(cache->courses[i]->course, course)) {
            return cache->courses[i]->job ? NULL : &cache->courses[i]->medals;
        }
    }
    CourseMedals entry = {course_ref(course), .job = start_bots(cache->platform, course)};
    arrput(cache->courses, memory_copy(&entry, sizeof entry));
    return NULL;
}

void medal_cache_handle(MedalCache *cache, const PlatformEvent *event) {
    for (size_t i = 0; event->kind == PLATFORM_DONE && i < arrlenu(cache->courses); i++) {
        if (cache->courses[i]->job == event->task && event->blob) {
            take_medals(cache->courses[i], event->blob);
        }
    }
}

void medal_cache_free(MedalCache *cache) {
    for (size_t i = 0; i < arrlenu(cache->courses); i++) {
        AUTO_FREE CourseMedals *entry = cache->courses[i];
        for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
            RELEASE(entry->medals.runs[medal], run_unref);
        }
        course_unref(entry->course);
    }
    arrfree(cache->courses);
    free(cache);
}

unsigned medals_earned(const Medals *medals, const Run *run) {
    unsigned earned = 0;
    while (medals && run && result_is_ranked(&run->content.claim, run->course->sim.mode) &&
           earned < MEDAL_COUNT && !run_beats(medals->runs[earned], run)) {
        earned++;
    }
    return earned;
}

Icon medals_icon(unsigned earned) {
    return (Icon)(ICON_NO_MEDAL + earned);
}

const char *medal_title(Medal medal) {
    static const char *const titles[MEDAL_COUNT] = {"Bronze", "Silver", "Gold", "Diamond"};
    return titles[medal];
}
