#include "fill.h"

#include "base/number.h"
#include "bench.h"
#include "bot/bot.h"
#include "files/course_open.h"
#include "os/cli.h"
#include "sim/random.h"
#include "store/transfer.h"

#include <glib/gstdio.h>

enum {
    PLAYED_RUNS = 1000,
    ROUND = 8192,
    PX_PER_STRETCH = 1200
};

static void scramble(uint64_t seed, void *data, size_t size) {
    ByteWriter writer = bytes_writer(data, size);
    for (seed = random_scramble(seed); writer.size < size;) {
        bytes_write_uint(&writer, random_next(&seed), sizeof(uint64_t));
    }
}

uint32_t fill_parse_players(const char *text, uint32_t least) {
    uint64_t players = 0;
    if (!number_parse(text, least, INT32_MAX, &players)) {
        bench_check(error_new(ERROR_USAGE, "'%s' is not a number of players from %u to %d", text,
                              least, INT32_MAX));
    }
    return (uint32_t)players;
}

uint32_t fill_players(void) {
    const char *given = g_getenv("GHOSTCLIMB_BENCH_PLAYERS");
    return given ? fill_parse_players(given, 1000) : 1000000;
}

void fill_key(uint32_t player, PlayerKey *key) {
    scramble(player, key->bytes, sizeof key->bytes);
}

Blob *fill_fingerprint(const Run *run, uint64_t seed) {
    size_t size = (size_t)(2 + run->content.claim.height_px / PX_PER_STRETCH) * sizeof(uint64_t);
    void *data = g_malloc(size);
    scramble(~seed, data, size);
    return blob_take(data, size);
}

static void expect_stored(void *data) {
    StoreSubmission *submission = data;
    if (submission->status != STORE_STORED) {
        cli_say("a run was not stored: is the disk full, or the folder filled already?");
        exit(EXIT_FAILURE);
    }
    blob_unref(submission->fingerprint);
}

static void submit(Store *store, StoreSubmission *submission, Run *run, uint32_t player) {
    *submission = (StoreSubmission){.run = run,
                                    .fingerprint = fill_fingerprint(run, player),
                                    .now = g_get_real_time() / G_USEC_PER_SEC,
                                    .may_start_board = true};
    fill_key(player, &submission->key);
    g_snprintf(submission->name, NAME_SIZE, "Bot %u", player);
    g_strlcpy(submission->results[STORE_OPEN].board, run->course->id, COURSE_NAME_SIZE);
    g_assert_true(store_submit(store, submission, expect_stored, submission));
}

static void add_runs(Store *store, uint32_t players) {
    AUTO(Course) course = course_open(FILL_COURSE, NULL, NULL, NULL);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref);
    for (unsigned i = 0; i < MIN(players, PLAYED_RUNS); i++) {
        BotStyle style = {BOT_MIN_SKILL + i % BOT_MAX_SKILL, i, 60 * SIM_TICKS_PER_SECOND};
        g_ptr_array_add(runs, bot_play(course, style));
    }
    AUTO_FREE StoreSubmission *round = g_new(StoreSubmission, ROUND);
    for (uint32_t player = 0; player < players; player++) {
        if (player % ROUND == 0) {
            store_drain(store);
        }
        submit(store, &round[player % ROUND], runs->pdata[player % runs->len], player);
    }
    store_drain(store);
}

void fill_load_ranks(Store *store, uint32_t players) {
    AUTO(StoreReader) reader = store_reader_new(store, NULL);
    StoreBoard board;
    AUTO_CLEAR(StorePage) page = {0};
    g_assert_true(store_find_board(reader, FILL_COURSE, 0, &board, NULL) &&
                  store_page(reader, &(StorePageQuery){.board = board.name}, &page, NULL) &&
                  page.total == players);
}

void fill_folder(const char *folder, uint32_t players) {
    const char *filled = players == fill_players() ? g_getenv("GHOSTCLIMB_BENCH_DATA") : NULL;
    AUTO(Error) error = NULL;
    if (filled) {
        g_mkdir_with_parents(folder, 0700);
        store_backup(filled, NULL, folder, &error);
        bench_check(error);
    }
    AUTO(CopyIndex) copies = copy_index_new(0);
    AUTO(Store) store =
        store_open(folder, &(StoreOptions){.queue_jobs = ROUND, .copies = copies}, &error);
    bench_check(error);
    if (!filled) {
        add_runs(store, players);
    }
    fill_load_ranks(store, players);
}

char *fill_new(void) {
    char *folder = bench_scratch_new();
    fill_folder(folder, fill_players());
    return folder;
}
