/* Requests as they cross the admin socket, whose sender may be of another release. */
#include "../store/rig.h"
#include "admin/commands.h"
#include "base/macros.h"

#include <string.h>

/* A change that creates an event. `times` are its start and its end. */
#define CREATE(name, kind, times, hold, courses)                                                   \
    "[0,\"" name "\",\"Title\"," #kind "," times ",false,false," #hold ",false,[" courses "]]"
#define COURSE(id) "[\"" id "\",\"\"]"

static char *apply(const Rig *rig, const char *first, const char *second, const char *third,
                   Error **error) {
    const char *words[] = {first, second, third, NULL};
    return admin_apply(&(AdminServer){.store = rig->store}, (char **)words, error);
}

static void assert_unknown(const Rig *rig, const char *first, const char *second,
                           const char *third) {
    AUTO(Error) error = NULL;
    AUTO_FREE char *sentence = apply(rig, first, second, third, &error);
    assert_string_equal(error ? error->message : sentence, ADMIN_UNKNOWN_COMMAND);
}

static void an_event_that_could_not_be_typed_is_not_stored(void **state) {
    static const char *const changes[] = {
        CREATE("", 0, "1,2", 0, COURSE(BOARD)),
        CREATE("a cup", 0, "1,2", 0, COURSE(BOARD)),
        CREATE("cup", 0, "1,2", 101, COURSE(BOARD)),
        CREATE("cup", 0, "1,2", -1, COURSE(BOARD)),
        CREATE("cup", 0, "1,2", 0, COURSE("nowhere")),
        CREATE("cup", 0, "1,2", 0, COURSE(DAILY)),
        CREATE("cup", 0, "1,9223372036854775807", 0, COURSE(BOARD)),
        CREATE("spring", 1, "-9223372036854775807,2", 0, ""),
        CREATE("spring", 1, "1,2", 0, COURSE(BOARD)),
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_unknown(*state, "event", changes[i], NULL);
    }
    rig_assert_sql(*state, "SELECT count(*) = 0 FROM events");

    const char *longest = CREATE("cup", 0, "1,253402300799", 100, COURSE(BOARD));
    AUTO_FREE char *sentence = apply(*state, "event", longest, NULL, NULL);
    assert_contains(sentence, "created cup, from 1970-01-01T00:00:01Z until 9999-12-31T23:59:59Z");
}

static void an_invitation_needs_an_end_that_is_a_number(void **state) {
    assert_unknown(*state, "invite", "make", "soon");
    rig_assert_sql(*state, "SELECT count(*) = 0 FROM invites");
}

static void only_withdraw_ends_an_invitation(void **state) {
    AUTO_FREE char *made = apply(*state, "invite", "make", "4000000000", NULL);
    made[strcspn(made, "\n")] = '\0';
    const char *code = strrchr(made, ' ') + 1;
    assert_unknown(*state, "invite", "extend", code);
    AUTO_FREE char *sentence = apply(*state, "invite", "withdraw", code, NULL);
    assert_contains(sentence, "withdrew");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(an_event_that_could_not_be_typed_is_not_stored),
        rig_test(an_invitation_needs_an_end_that_is_a_number),
        rig_test(only_withdraw_ends_an_invitation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
