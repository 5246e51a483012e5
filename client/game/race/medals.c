#include "game/race/medals.h"

#include "base/array.h"
#include "game/profile/replay_list.h"

enum {
    COMPANY_MAX_TICKS = 6 * 60 * SIM_TICKS_PER_SECOND,
    FIRST_COMPANY_VARIANT = 100, /* past those of the medals */
};

typedef struct {
    Course *course;
    BackgroundJob play;
    TaskId job; /* 0 once it is done */
    union {
        Medals medals;
        Run *runs[COMPANY_BOTS]; /* NULL past the last */
    };
} CachedRuns;

struct MedalCache {
    const GamePlatform *platform;
    CachedRuns **entries; /* an array */
};

static Course *read_course(const Blob *input) {
    ByteReader reader = bytes_reader(input->data, input->size);
    CourseRecord record = content_read_course(&reader);
    return course_new_from_record(&record, NULL);
}

/* Each run's label and content. It takes over the runs. */
static Blob *write_runs(Run *const *runs, size_t count) {
    size_t capacity = 0;
    for (size_t i = 0; i < count; i++) {
        capacity += RUN_PLAYER_SIZE + 2 * BYTES_VARINT_MAX + runs[i]->bytes->size;
    }
    ByteWriter writer = bytes_writer(memory_alloc(capacity), capacity);
    for (size_t i = 0; i < count; i++) {
        AUTO(Run) run = runs[i];
        bytes_write_string(&writer, run->player);
        bytes_write_blob(&writer, run->bytes->data, run->bytes->size);
    }
    return blob_take(writer.data, writer.size);
}

static Blob *play_medals(const Blob *input) {
    AUTO(Course) course = read_course(input);
    Run *runs[MEDAL_COUNT];
    bot_play_medals(course, runs);
    return write_runs(runs, MEDAL_COUNT);
}

static Blob *play_company(const Blob *input) {
    AUTO(Course) course = read_course(input);
    Run *runs[COMPANY_BOTS];
    for (unsigned i = 0; i < COMPANY_BOTS; i++) {
        BotStyle style = {1 + i % BOT_MAX_SKILL, FIRST_COMPANY_VARIANT + i, COMPANY_MAX_TICKS};
        AUTO(Run) run = bot_play(course, style);
        AUTO_FREE char *name = text_format("Skill %u bot", style.skill);
        runs[i] = run_with_player(run, name);
    }
    return write_runs(runs, COMPANY_BOTS);
}

static void take_runs(CachedRuns *entry, const Blob *output) {
    ByteReader reader = bytes_reader(output->data, output->size);
    for (size_t i = 0; i < COMPANY_BOTS && bytes_left(&reader) > 0; i++) {
        char label[RUN_PLAYER_SIZE];
        size_t size = 0;
        bytes_read_string(&reader, label, sizeof label);
        const uint8_t *data = bytes_read_blob(&reader, CONTENT_MAX_SIZE, &size);
        AUTO(Blob) content = blob_copy(data, size);
        entry->runs[i] = run_new_on(entry->course, content, label, NULL);
    }
    entry->job = 0;
}

static TaskId start_bots(const GamePlatform *platform, const Course *course, BackgroundJob play) {
    ByteWriter counter = bytes_counter();
    content_write_course(&counter, &course->record);
    ByteWriter writer = bytes_writer(memory_alloc(counter.size), counter.size);
    content_write_course(&writer, &course->record);
    AUTO(Blob) input = blob_take(writer.data, writer.size);
    return platform->start_job(platform->context, play, input);
}

MedalCache *medal_cache_new(const GamePlatform *platform) {
    return memory_copy(&(MedalCache){.platform = platform}, sizeof(MedalCache));
}

static const CachedRuns *find(MedalCache *cache, Course *course, BackgroundJob play) {
    for (size_t i = arrlenu(cache->entries); i-- > 0;) {
        if (cache->entries[i]->play == play && course_equal(cache->entries[i]->course, course)) {
            return cache->entries[i]->job ? NULL : cache->entries[i];
        }
    }
    CachedRuns entry = {course_ref(course), play, start_bots(cache->platform, course, play),
                        .runs = {NULL}};
    arrput(cache->entries, memory_copy(&entry, sizeof entry));
    return NULL;
}

const Medals *medal_cache_find(MedalCache *cache, Course *course) {
    const CachedRuns *entry = find(cache, course, play_medals);
    return entry ? &entry->medals : NULL;
}

Run *const *medal_cache_find_company(MedalCache *cache, Course *course) {
    const CachedRuns *entry = find(cache, course, play_company);
    return entry ? entry->runs : NULL;
}

void medal_cache_handle(MedalCache *cache, const PlatformEvent *event) {
    for (size_t i = 0; event->kind == PLATFORM_DONE && i < arrlenu(cache->entries); i++) {
        if (cache->entries[i]->job == event->task && event->blob) {
            take_runs(cache->entries[i], event->blob);
        }
    }
}

void medal_cache_free(MedalCache *cache) {
    for (size_t i = 0; i < arrlenu(cache->entries); i++) {
        AUTO_FREE CachedRuns *entry = cache->entries[i];
        for (size_t run = 0; run < COMPANY_BOTS; run++) {
            RELEASE(entry->runs[run], run_unref);
        }
        course_unref(entry->course);
    }
    arrfree(cache->entries);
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
