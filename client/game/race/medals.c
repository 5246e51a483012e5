#include "game/race/medals.h"

#include "base/array.h"
#include "game/profile/replay_list.h"

enum {
    INPUT_SIZE_WITHOUT_LEVEL = 256,
    NEAR_GOLD_PERCENT = 75,
    COMPANY_MAX_TICKS = 6 * 60 * SIM_TICKS_PER_SECOND,
    FIRST_COMPANY_VARIANT = 100, /* past those of the medals */
};

typedef struct {
    Course *course;
    BackgroundJob play; /* gives the runs that come after those in `bots` */
    BotRuns bots;
} CachedRuns;

struct MedalCache {
    const GamePlatform *platform;
    CachedRuns **entries; /* an array */
};

/* A job's input is the number of the bot that it is to play, and the course. */
static Course *read_input(const Blob *input, unsigned *number) {
    ByteReader reader = bytes_reader(input->data, input->size);
    *number = (unsigned)bytes_read_varint(&reader, COMPANY_BOTS);
    CourseRecord record = content_read_course(&reader);
    return course_new_from_record(&record, NULL);
}

static Blob *write_input(const CachedRuns *entry) {
    size_t capacity = INPUT_SIZE_WITHOUT_LEVEL + entry->course->record.level_size;
    ByteWriter writer = bytes_writer(memory_alloc(capacity), capacity);
    bytes_write_varint(&writer, entry->bots.count);
    content_write_course(&writer, &entry->course->record);
    return blob_take(writer.data, writer.size);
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

/* A level's medals are paced by one another, so they come all at once. */
static Blob *play_medals(const Blob *input) {
    unsigned number = 0;
    AUTO(Course) course = read_input(input, &number);
    Run *runs[MEDAL_COUNT];
    if (course->sim.level) {
        bot_play_medals(course, runs);
        return write_runs(runs, MEDAL_COUNT);
    }
    runs[0] = bot_climb_for_medal(course, (Medal)number);
    return write_runs(runs, 1);
}

static Blob *play_company(const Blob *input) {
    unsigned number = 0;
    AUTO(Course) course = read_input(input, &number);
    Run *run = bot_play(course, (BotStyle){1 + number % BOT_MAX_SKILL,
                                           FIRST_COMPANY_VARIANT + number, COMPANY_MAX_TICKS});
    return write_runs(&run, 1);
}

static void take_runs(CachedRuns *entry, const Blob *output) {
    BotRuns *bots = &entry->bots;
    ByteReader reader = bytes_reader(output->data, output->size);
    while (bots->count < COMPANY_BOTS && bytes_left(&reader) > 0) {
        char label[RUN_PLAYER_SIZE];
        size_t size = 0;
        bytes_read_string(&reader, label, sizeof label);
        const uint8_t *data = bytes_read_blob(&reader, CONTENT_MAX_SIZE, &size);
        AUTO(Blob) content = blob_copy(data, size);
        bots->runs[bots->count++] = run_new_on(entry->course, content, label, NULL);
    }
    if (entry->play == play_medals) {
        bot_rank_medals(bots->runs, bots->count);
    }
    bots->job = 0;
}

MedalCache *medal_cache_new(const GamePlatform *platform) {
    return memory_copy(&(MedalCache){.platform = platform}, sizeof(MedalCache));
}

static CachedRuns *find(MedalCache *cache, Course *course, BackgroundJob play) {
    for (size_t i = arrlenu(cache->entries); i-- > 0;) {
        if (cache->entries[i]->play == play && course_equal(cache->entries[i]->course, course)) {
            return cache->entries[i];
        }
    }
    CachedRuns entry = {course_ref(course), .play = play};
    arrput(cache->entries, memory_copy(&entry, sizeof entry));
    return arrlast(cache->entries);
}

static const BotRuns *ask(MedalCache *cache, CachedRuns *entry, unsigned count) {
    if (!entry->bots.job && entry->bots.count < count) {
        AUTO(Blob) input = write_input(entry);
        entry->bots.job = cache->platform->start_job(cache->platform->context, entry->play, input);
    }
    return &entry->bots;
}

const BotRuns *medal_cache_find(MedalCache *cache, Course *course, int32_t height_px) {
    CachedRuns *entry = find(cache, course, play_medals);
    const Run *gold = entry->bots.runs[MEDAL_GOLD];
    bool is_far = course->sim.mode == MODE_ASCENT && gold &&
                  height_px < gold->content.claim.height_px / 100 * NEAR_GOLD_PERCENT;
    return ask(cache, entry, is_far ? MEDAL_DIAMOND : MEDAL_COUNT);
}

unsigned medal_cache_judge(MedalCache *cache, const Run *run) {
    if (!run_beats(run, NULL)) {
        return 0;
    }
    const BotRuns *medals = medal_cache_find(cache, run->course, run->content.claim.height_px);
    unsigned earned = 0;
    while (earned < medals->count && !run_beats(medals->runs[earned], run)) {
        earned++;
    }
    return earned;
}

const BotRuns *medal_cache_find_company(MedalCache *cache, Course *course) {
    return ask(cache, find(cache, course, play_company), COMPANY_BOTS);
}

void medal_cache_handle(MedalCache *cache, const PlatformEvent *event) {
    for (size_t i = 0; event->kind == PLATFORM_DONE && i < arrlenu(cache->entries); i++) {
        if (cache->entries[i]->bots.job == event->task && event->blob) {
            take_runs(cache->entries[i], event->blob);
        }
    }
}

void medal_cache_free(MedalCache *cache) {
    for (size_t i = 0; i < arrlenu(cache->entries); i++) {
        AUTO_FREE CachedRuns *entry = cache->entries[i];
        for (size_t run = 0; run < entry->bots.count; run++) {
            run_unref(entry->bots.runs[run]);
        }
        course_unref(entry->course);
    }
    arrfree(cache->entries);
    free(cache);
}

Icon medals_icon(unsigned earned) {
    return (Icon)(ICON_NO_MEDAL + earned);
}

const char *medal_title(Medal medal) {
    static const char *const titles[MEDAL_COUNT] = {"Bronze", "Silver", "Gold", "Diamond"};
    return titles[medal];
}
