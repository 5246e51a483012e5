/* A small bot. It tries many jumps on copies of the state, and makes the one that lands highest.
 *
 *     cc hopper.c -o hopper $(pkg-config --cflags --libs ghostclimb)
 *     ./hopper ascent:42 hopper.ghost
 */
#include <ghostclimb.h>
#include <stdio.h>

enum {
    PLAY_TICKS = 60 * SIM_TICKS_PER_SECOND,
    HOP_TICKS = 120,
    TRIES = 300
};

/* Jumps twice, and steers one way and then another. Times are in ticks from its start. */
typedef struct {
    SimKeys first_way, second_way;
    int turn, second_jump;
} Hop;

static Hop random_hop(uint64_t *random) {
    return (Hop){(SimKeys)random_between(random, 0, 2), (SimKeys)random_between(random, 0, 2),
                 random_between(random, 0, 59), random_between(random, 3, 39)};
}

/* Jump is let go only before each press, as an acrobat rises higher while it is held. */
static SimKeys keys_at(Hop hop, int tick) {
    SimKeys way = tick < hop.turn ? hop.first_way : hop.second_way;
    return tick == 0 || tick == hop.second_jump - 1 ? way : way | KEYS_JUMP;
}

/* Returns the ticks until it has landed, or 0 if it does not. */
static int try_hop(SimState *state, const SimCourse *course, Hop hop) {
    for (int tick = 0; tick < HOP_TICKS && !sim_is_over(state); tick++) {
        sim_advance(state, course, keys_at(hop, tick), 1, NULL);
        if (tick > 1 && state->body.on_ground) {
            return tick + 1;
        }
    }
    return 0;
}

static void make_best_hop(Recorder *recorder, const SimCourse *course, uint64_t *random) {
    Hop best = {0};
    int best_ticks = 1; /* with nowhere to land, let a tick pass */
    int64_t best_y = INT64_MIN;
    for (int i = 0; i < TRIES; i++) {
        Hop hop = random_hop(random);
        SimState future = *recorder_state(recorder);
        int ticks = try_hop(&future, course, hop);
        if (ticks > 0 && future.body.y > best_y) {
            best = hop;
            best_ticks = ticks;
            best_y = future.body.y;
        }
    }
    for (int tick = 0; tick < best_ticks; tick++) {
        recorder_hold(recorder, keys_at(best, tick), 1, NULL);
    }
}

static Run *play(Course *course) {
    uint64_t random = 1;
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    while (!sim_is_over(recorder_state(recorder)) && recorder_state(recorder)->tick < PLAY_TICKS) {
        make_best_hop(recorder, &course->sim, &random);
    }
    return recorder_run(recorder, "Hopper bot");
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: hopper COURSE OUT.ghost\n");
        return 2;
    }
    AUTO(Error) error = NULL;
    AUTO(Course) course = course_open(argv[1], ".", NULL, &error);
    AUTO(Run) run = course ? play(course) : NULL;
    if (!run || !run_file_save(run, argv[2], &error)) {
        fprintf(stderr, "hopper: %s\n", error->message);
        return error_exit_status(error);
    }
    char height[RESULT_TEXT_SIZE];
    puts(result_format_height(height, run->content.claim.height_px));
    return 0;
}
