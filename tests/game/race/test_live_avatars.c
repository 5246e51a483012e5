#include "base/array.h"
#include "game/race/live_avatars.h"
#include "support/check.h"

static void a_live_rival_is_drawn_at_its_own_blend(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    LiveAvatar live[PROTO_MAX_RACERS] = {0};
    LiveRival rival = {.id = 1, .name = "Ada", .blend = 0.25};
    sim_start(&rival.previous, &course->sim);
    rival.state = rival.previous;
    sim_advance(&rival.state, &course->sim, KEYS_RIGHT, 1, NULL);
    live_avatar_update(&live[2], &rival, &course->sim, 1);

    AUTO_ARRAY SceneGhost *listed = NULL;
    live_avatars_list(live, NULL, &listed);
    assert_int_equal(arrlenu(listed), 1);
    int64_t expected = rival.previous.body.x + SIM_PX_PER_S(200) / 4;
    assert_int_equal(listed[0].avatar->from.x, expected);
    assert_int_equal(listed[0].avatar->to.x, expected);
    live_avatar_update(&live[2], NULL, &course->sim, 1);
    arrfree(listed);
    live_avatars_list(live, NULL, &listed);
    assert_int_equal(arrlenu(listed), 0);
}

static void a_rival_is_undecided_only_while_its_run_goes_on(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    LiveAvatar live[PROTO_MAX_RACERS] = {0};
    LiveRival rival = {.id = 1, .name = "Ada"};
    sim_start(&rival.state, &course->sim);
    for (int turn = 0; turn < 3; turn++) { /* it runs, gives up, and tries again */
        rival.finished = turn == 1;
        live_avatar_update(&live[0], &rival, &course->sim, 1);
        AUTO_ARRAY SceneGhost *listed = NULL;
        live_avatars_list(live, NULL, &listed);
        assert_int_equal(listed[0].undecided, turn != 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_rival_is_drawn_at_its_own_blend),
        cmocka_unit_test(a_rival_is_undecided_only_while_its_run_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
