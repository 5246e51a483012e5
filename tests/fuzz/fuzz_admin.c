/* Any bytes as a request on the admin socket of a real store, which has one player and one event.
 * Each gets a reply, one that is refused changes nothing, and what is stored is something that the
 * command line could have asked for. */
#include "../store/rig.h"
#include "admin/commands.h"
#include "fuzz.h"
#include "os/unicode.h"
#include "store/event_changes.h"
#include "store/invites.h"

#include <stdlib.h>
#include <string.h>

#define STANDING_EVENT "standing"

/* Opening a store takes too long to do for each input. */
static void *shared_rig;
static AdminServer server;
static LocalListener *listener;

static GArray *list_events(const Rig *rig) {
    StoreEventQuery all = {EVENTS_LISTED, admin_now(), .limit = UINT32_MAX, .with_secrets = true};
    return store_events(rig->reader, &all, NULL);
}

static void furnish(Rig *rig) {
    rig_login(rig, "Ann", "Ann");
    StoreEventChange change = {EVENT_VERB_CREATE,
                               {STANDING_EVENT, "Standing", .opens_at = 1, .closes_at = UINT32_MAX,
                                .courses = {{.course = BOARD}}, .course_count = 1},
                               .now = admin_now()};
    g_assert_true(store_change_event(rig->store, &change, NULL));
}

static void close_rig(void) {
    local_socket_stop(listener);
    rig_teardown(&shared_rig);
}

static Rig *open_rig(void) {
    if (!shared_rig) {
        g_setenv("CMOCKA_TEST_ABORT", "1", TRUE);
        rig_setup(&shared_rig);
        Rig *rig = shared_rig;
        furnish(rig);
        server.store = rig->store;
        listener = admin_listen(rig->folder, &server, NULL);
        atexit(close_rig);
    }
    return shared_rig;
}

static void check_event(const StoreEvent *event) {
    CourseSpec spec;
    AUTO_FREE char *typed = g_strconcat("event:", event->name, NULL);
    g_assert_true(course_spec_parse(&spec, typed, unicode_fold, NULL));
    g_assert_cmpstr(spec.event_name, ==, event->name);
    g_assert_true(0 < event->opens_at && event->opens_at <= event->closes_at);
    g_assert_cmpint(event->closes_at, <, INT64_MAX / 1000); /* the server counts milliseconds */
    g_assert_cmpuint(event->hold, <=, EVENT_MAX_HOLD);
    g_assert_true((event->course_count == 0) == (event->kind == EVENT_KIND_SEASON));
    for (size_t i = 0; i < event->course_count; i++) {
        g_assert_true(course_spec_parse(&spec, event->courses[i].course, unicode_fold, NULL));
        g_assert_true(spec.kind == SPEC_CLIMB || spec.kind == SPEC_LEVEL);
    }
}

/* Checks all that the store holds as it empties it. */
static void check_and_empty(Rig *rig) {
    g_autoptr(GArray) events = list_events(rig);
    for (guint i = 0; i < events->len; i++) {
        StoreEventChange change = {EVENT_VERB_DELETE, g_array_index(events, StoreEvent, i),
                                   .now = admin_now()};
        check_event(&change.event);
        g_assert_true(store_change_event(rig->store, &change, NULL));
    }
    g_autoptr(GArray) invites = store_invites(rig->reader, NULL);
    for (guint i = 0; i < invites->len; i++) {
        const StoreInvite *invite = &g_array_index(invites, StoreInvite, i);
        g_assert_cmpint(invite->expires_at, >, 0);
        g_assert_true(store_withdraw_invite(rig->store, invite->code, NULL));
    }
    StorePlayer player = rig_login(rig, "Ann", "").player;
    g_assert_true(names_check(player.name, (char[NAME_SIZE]){0}, NULL));
    g_assert_true(g_utf8_validate(player.ban_reason, -1, NULL));
    rig_act(rig, (StoreAct){.kind = ACT_ERASE, .name = player.name});
}

static void check_unchanged(Rig *rig) {
    StorePlayer player = rig_login(rig, "Ann", "").player;
    g_assert_true(g_str_equal(player.name, "Ann") && !player.banned && !player.moderator);
    g_autoptr(GArray) events = list_events(rig);
    g_assert_cmpuint(events->len, ==, 1);
    g_assert_cmpint(g_array_index(events, StoreEvent, 0).closes_at, ==, UINT32_MAX);
    g_autoptr(GArray) invites = store_invites(rig->reader, NULL);
    g_assert_cmpuint(invites->len, ==, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0; /* no packet */
    }
    Rig *rig = open_rig();
    char reply[LOCAL_PACKET_MAX];
    int connection = local_socket_connect(rig->folder, ADMIN_SOCKET_NAME);
    size_t reply_size = local_socket_ask(connection, data, size, reply);
    g_assert_true(reply_size > 1 && strlen(reply + 1) == reply_size - 1);
    if (reply[0] == 0) {
        check_and_empty(rig);
        furnish(rig);
    } else {
        /* Any other code would mean that the request had tripped up the database. */
        ErrorCode code = (ErrorCode)(reply[0] - 1);
        g_assert_true(code == ERROR_USAGE || code == ERROR_NOT_FOUND || code == ERROR_REFUSED);
        check_unchanged(rig);
    }
    return 0;
}
