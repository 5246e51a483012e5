/* The browser's platform, built natively, with this file in the place of the page. */
#include "base/macros.h"
#include "bot/bot.h"
#include "browser/platform.h"
#include "files/ghost_file.h"
#include "proto/socket_login.h"
#include "support/check.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

/* The page's calls carry no context. */
static struct {
    unsigned writes, disconnects, outdated_by;
    char shelf[16], name[64]; /* of the last write */
    Blob *bytes;              /* the last that were written, signed, offered or to be inflated */
} page;

static void keep(const uint8_t *data, size_t size) {
    blob_unref(page.bytes);
    page.bytes = blob_copy(data, size);
}

void browser_write(TaskId task, const char *shelf, const char *name, const uint8_t *data,
                   size_t size) {
    page.writes++;
    text_store(page.shelf, sizeof page.shelf, shelf);
    text_store(page.name, sizeof page.name, name);
    keep(data, size);
}

void browser_write_setting(const char *name, const uint8_t *data, size_t size) {
    browser_write(0, "settings", name, data, size);
}

void browser_log_in(const uint8_t *data, size_t size) {
    keep(data, size);
}
void browser_offer_file(const char *name, const uint8_t *data, size_t size) {
    keep(data, size);
}
void browser_inflate(TaskId task, const char *player, const uint8_t *packed, size_t size,
                     size_t content_size) {
    keep(packed, size);
}
void browser_disconnect(void) {
    page.disconnects++;
}
void browser_outdated(unsigned version) {
    page.outdated_by = version;
}

// clang-format off
double browser_monotonic_ms(void) { return 0; }
double browser_unix_time_ms(void) { return 0; }
int32_t browser_utc_offset_s(double time_s) { return 0; }
char *browser_fold_word(const char *word) { return NULL; }
char *browser_label_key(uint16_t scancode) { return NULL; }
size_t browser_backlog(void) { return 0; }
unsigned browser_round_trip_ms(void) { return 0; }
void browser_fill_random(void *buffer, size_t size) {}
void browser_copy_text(const char *text) {}
void browser_start_job(TaskId task, BackgroundJob job, const uint8_t *input, size_t size) {}
void browser_connect(const char *prefix) {}
void browser_send(const uint8_t *data, size_t size) {}
void browser_append(const char *shelf, const char *name, const uint8_t *data, size_t size) {}
void browser_remove(const char *shelf, const char *name) {}
void browser_save_file(const char *name, const char *player, const uint8_t *content, size_t size) {}
void browser_choose_file(void) {}
void browser_read_file(TaskId task, size_t max_size) {}
// clang-format on
// NOLINTEND(misc-unused-parameters)

static int set_up(void **state) {
    *state = platform_new("https://example.org/climb/", true, false, true);
    return 0;
}

static int tear_down(void **state) {
    platform_free(*state);
    blob_unref(page.bytes);
    memset(&page, 0, sizeof page);
    return 0;
}

static const PlatformEvent *expect(BrowserPlatform *platform, PlatformEventKind kind) {
    const PlatformEvent *event = platform->game.next_event(platform);
    assert_non_null(event);
    assert_int_equal(event->kind, kind);
    return event;
}

static void connect_with(BrowserPlatform *platform, uint8_t version, size_t size) {
    uint8_t challenge[SOCKET_CHALLENGE_SIZE] = {version, 7};
    platform->game.network.connect(platform, &(ServerChoice){0});
    expect(platform, PLATFORM_LINK_EXPECTS);
    network_received(platform, challenge, size);
}

static Run *climb(void) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    AUTO(Run) run = bot_play(course, (BotStyle){8, 1, 5 * SIM_TICKS_PER_SECOND});
    return run_with_player(run, "Moth");
}

static void only_a_challenge_is_signed_and_only_with_the_logins_words(void **state) {
    connect_with(*state, PROTO_VERSION, SOCKET_CHALLENGE_SIZE - 1);
    assert_contains(expect(*state, PLATFORM_LINK_CLOSED)->error->message, "not a Ghostclimb");
    assert_null(page.bytes);

    connect_with(*state, PROTO_VERSION, SOCKET_CHALLENGE_SIZE);
    expect(*state, PLATFORM_LINK_OPEN);
    assert_int_equal(page.bytes->size, SOCKET_SIGNED_SIZE);
    assert_memory_equal(page.bytes->data, "ghostclimb websocket login 1\2\7", 30);
}

static void another_protocol_asks_for_the_new_game_whatever_its_challenge(void **state) {
    connect_with(*state, PROTO_VERSION + 1, 9);
    expect(*state, PLATFORM_LINK_CLOSED);
    assert_int_equal(page.outdated_by, PROTO_VERSION + 1);
    assert_int_equal(page.disconnects, 1);
    assert_null(page.bytes);
}

static void no_more_is_heard_of_a_link_that_the_game_has_left(void **state) {
    BrowserPlatform *platform = *state;
    connect_with(platform, PROTO_VERSION, SOCKET_CHALLENGE_SIZE);
    network_received(platform, (const uint8_t *)"old", 3);
    platform_trouble(platform, "kept");
    network_closed(platform, "gone");
    platform->game.network.disconnect(platform);
    expect(platform, PLATFORM_TROUBLE);
    assert_null(platform->game.next_event(platform));
}

static void only_the_setting_that_changed_is_written_and_it_comes_back(void **state) {
    BrowserPlatform *platform = *state;
    Settings settings;
    platform->game.storage.load(platform, &settings);
    settings.volume = 35;
    platform->game.storage.save_settings(platform, &settings);
    platform->game.storage.save_settings(platform, &settings);
    assert_int_equal(page.writes, 1);

    BrowserPlatform *next_visit = platform_new(NULL, false, false, true);
    storage_found(next_visit, page.shelf, page.name, page.bytes->data, page.bytes->size, 0);
    Settings loaded;
    next_visit->game.storage.load(next_visit, &loaded);
    assert_int_equal(loaded.volume, 35);
    platform_free(next_visit);
}

static void records_that_this_game_could_not_have_written_change_nothing(void **state) {
    BrowserPlatform *platform = *state;
    uint8_t bytes[SETTINGS_OFFERED_SIZE + 1];
    memset(bytes, 0xff, sizeof bytes);
    for (const SettingField *field = settings_fields; field->key; field++) {
        storage_found(platform, "settings", field->key, bytes, field->size, 0);
        storage_found(platform, "settings", field->key, bytes, field->size + 1, 0);
    }
    storage_found(platform, "medals", "newer", bytes, 1, 0);
    Settings settings;
    Settings usual = settings_default();
    platform->game.storage.load(platform, &settings);
    for (const SettingField *field = settings_fields; field->key; field++) {
        assert_memory_equal((char *)&settings + field->offset, (char *)&usual + field->offset,
                            field->size);
    }
    assert_null(platform->game.next_event(platform));
}

static void keys_after_an_unused_place_are_passed_over(void **state) {
    BrowserPlatform *platform = *state;
    const Scancode records[][BINDING_MAX_KEYS] = {
        {SCANCODE_C}, {SCANCODE_NONE, SCANCODE_T}, {SCANCODE_V, SCANCODE_NONE, UINT16_MAX}};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        storage_found(platform, "settings", "left", (const uint8_t *)records[i], sizeof *records,
                      0);
    }
    Settings settings;
    platform->game.storage.load(platform, &settings);
    assert_memory_equal(settings.keys[CONTROLLER_KEYBOARD][BINDING_LEFT], records[0],
                        sizeof *records);
}

static void a_replay_comes_back_whole_or_is_said_to_be_damaged(void **state) {
    BrowserPlatform *platform = *state;
    AUTO(Run) run = climb();
    platform->game.storage.put_replay(platform, "a.ghost", run);
    storage_found(platform, page.shelf, page.name, page.bytes->data, page.bytes->size, 1234.5);
    storage_found(platform, page.shelf, page.name, page.bytes->data, page.bytes->size - 1, 0);

    const PlatformEvent *found = expect(platform, PLATFORM_REPLAY_FOUND);
    assert_no_error(found->error);
    assert_true(blob_equal(found->run->bytes, run->bytes));
    assert_string_equal(found->run->player, "Moth");
    assert_int_equal(found->time_s, 1234);
    assert_contains(expect(platform, PLATFORM_REPLAY_FOUND)->error->message, "damaged");
}

static void the_same_deflate_makes_the_desktops_file(void **state) {
    AUTO(Run) run = climb();
    AUTO(Blob) file = ghost_file_encode(run);
    files_unwrap(*state, 1, file->data, file->size);
    AUTO(Blob) packed = blob_ref(page.bytes);
    files_wrap("a.ghost", run->player, run->bytes->size, packed->data, packed->size);
    assert_true(blob_equal(page.bytes, file));

    files_unwrap(*state, 2, file->data, file->size - 1);
    assert_contains(expect(*state, PLATFORM_DONE)->error->message, "cut short");
    files_inflated(*state, 3, "", NULL, 0);
    assert_contains(expect(*state, PLATFORM_DONE)->error->message, "does not unpack");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_a_challenge_is_signed_and_only_with_the_logins_words),
        TEST(another_protocol_asks_for_the_new_game_whatever_its_challenge),
        TEST(no_more_is_heard_of_a_link_that_the_game_has_left),
        TEST(only_the_setting_that_changed_is_written_and_it_comes_back),
        TEST(records_that_this_game_could_not_have_written_change_nothing),
        TEST(keys_after_an_unused_place_are_passed_over),
        TEST(a_replay_comes_back_whole_or_is_said_to_be_damaged),
        TEST(the_same_deflate_makes_the_desktops_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
