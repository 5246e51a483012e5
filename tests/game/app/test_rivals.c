/* Company and goals during a run, with bots as the player. GHOSTCLIMB_SEEDS=FIRST-LAST measures how
 * long a ghost is in sight on those seeds, at every skill and on a board of 200. */
#include "bot/bot.h"
#include "display.h"
#include "files/course_open.h"
#include "game/race/race_goals.h"

enum {
    SAMPLE_TICKS = 60,
    LEAST_PERCENT = 75
};

static const char address[] = "club.example:24816";
static const char *const modes[] = {"rush", "ascent"};

typedef struct {
    unsigned samples, with_ghost, with_player, with_only_pacer;
} Sightings;

typedef struct {
    unsigned first_seed, last_seed, skill_step, board_size;
} Survey;

static void ignore(G_GNUC_UNUSED void *data) {
}

/* Bots of every skill stand in for the players. */
static void fill_board(World *world, Course *course, unsigned count) {
    WorldServer *server = world_add_server(world, address);
    core_server_start(&server->server);
    for (unsigned i = 0; i < count; i++) {
        AUTO(Run) run =
            bot_play(course, (BotStyle){1 + i % BOT_MAX_SKILL, 1000 + i, SIM_MAX_TICKS});
        StoreSubmission submission = {run, .may_start_board = true, .key = {{1, (uint8_t)i}}};
        g_snprintf(submission.name, sizeof submission.name, "MightyPuma%u", i);
        g_strlcpy(submission.results[STORE_OPEN].board, course->id, COURSE_NAME_SIZE);
        assert_true(store_submit(server->server.store, &submission, ignore, NULL));
        store_drain(server->server.store);
        assert_int_equal(submission.status, STORE_STORED);
    }
}

static bool is_ghost_in_picture(const DrawCommand *command) {
    Rect rect = command->rect;
    return command->kind == DRAW_SPRITE && command->sprite >= SPRITE_GHOST &&
           command->sprite < SPRITE_GHOST + SPRITE_GHOST_FRAMES &&
           color_opacity(command->color) > 0.3F && rect.y > -rect.h / 2 &&
           rect.y < VIEW_HEIGHT - rect.h / 2;
}

static void look(Player *player, Sightings *seen) {
    const DrawList *picture = player_draw(player);
    Scene scene = race_scene(player_race(player));
    bool ghost = false;
    bool other_than_pacer = false;
    bool real = false;
    for (const DrawCommand *command = picture->commands;
         command < picture->commands + picture->count; command++) {
        if (!is_ghost_in_picture(command)) {
            continue;
        }
        ghost = true;
        for (size_t i = 0; i < scene.ghost_count; i++) {
            GhostKind kind = scene.ghosts[i].kind;
            bool is_it = scene_ghost_color(kind, i) >> 8 == command->color >> 8;
            other_than_pacer |= is_it && kind != GHOST_PACER;
            real |= is_it && (kind == GHOST_RIVAL || kind == GHOST_LEADER || kind == GHOST_NEARBY);
        }
    }
    seen->samples++;
    seen->with_ghost += ghost;
    seen->with_player += real;
    seen->with_only_pacer += ghost && !other_than_pacer;
}

/* As somebody who has never played. */
static Sightings climb(World *world, Course *course, unsigned skill, bool online) {
    Player *player = player_new(world);
    player->command.server = online ? (char *)address : NULL;
    player->machine->lacks_network = !online;
    player_start(player, course->name);
    player_idle(player, 30);
    AUTO(Run) run = player_bot_run(course, skill, 600, ORIGIN_BOT);
    player->script = (KeyScript){run_ref(run), .unplayed = run->content.inputs};
    Sightings seen = {0};
    for (player_idle(player, 1); player->script.run; player_idle(player, SAMPLE_TICKS)) {
        look(player, &seen);
    }
    player_free(player);
    return seen;
}

static unsigned percent(unsigned count, const Sightings *seen) {
    return seen->samples > 0 ? 100 * count / seen->samples : 0;
}

static void measure(const char *mode, bool online, Survey survey) {
    Sightings totals[BOT_MAX_SKILL + 1] = {0};
    unsigned worst_percent = 100;
    for (unsigned seed = survey.first_seed; seed <= survey.last_seed; seed++) {
        World *world = world_new(seed);
        AUTO_FREE char *name = text_format("%s:%u", mode, seed);
        AUTO(Course) course = course_open(name, NULL, NULL, NULL);
        fill_board(world, course, online ? survey.board_size : 0);
        for (unsigned skill = BOT_MIN_SKILL; skill <= BOT_MAX_SKILL; skill += survey.skill_step) {
            Sightings seen = climb(world, course, skill, online);
            worst_percent = MIN(worst_percent, percent(seen.with_ghost, &seen));
            totals[skill].samples += seen.samples;
            totals[skill].with_ghost += seen.with_ghost;
            totals[skill].with_player += seen.with_player;
            totals[skill].with_only_pacer += seen.with_only_pacer;
        }
        world_free(world);
    }
    for (unsigned skill = BOT_MIN_SKILL; skill <= BOT_MAX_SKILL; skill += survey.skill_step) {
        Sightings *all = &totals[skill];
        print_message("%s, %s, skill %2u: a ghost %3u%%, a player %3u%%, only the pacer %2u%%\n",
                      mode, online ? "on a board" : "offline", skill, percent(all->with_ghost, all),
                      percent(all->with_player, all), percent(all->with_only_pacer, all));
        assert_in_range(percent(all->with_ghost, all), LEAST_PERCENT, 100);
    }
    print_message("the worst run: %u%%\n", worst_percent);
}

static void a_ghost_is_in_sight_for_most_of_a_run_at_any_skill(G_GNUC_UNUSED void **state) {
    const char *seeds = g_getenv("GHOSTCLIMB_SEEDS");
    Survey survey = {1, 1, .skill_step = 6, .board_size = 15};
    if (seeds) {
        char *rest = NULL;
        unsigned first = (unsigned)g_ascii_strtoull(seeds, &rest, 10);
        survey =
            (Survey){first, *rest ? (unsigned)g_ascii_strtoull(rest + 1, NULL, 10) : first, 1, 200};
    }
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        measure(modes[i], false, survey);
        measure(modes[i], true, survey);
    }
}

static void climb_until(Player *player, const char *words) {
    while (!player_sees(player, words)) {
        assert_non_null(player->script.run);
        player_idle(player, 20);
    }
    player_idle(player, 20);
    player_photograph(player, words);
}

static void medals_are_lines_to_cross_and_the_next_is_named(void **state) {
    Player *player = *state;
    player_start(player, "rush:42");
    player_wait_for(player, "Diamond bot");
    assert_sees(player, "Next to beat: Bronze");
    const Race *race = player_race(player);
    const BotRuns *medals = medal_cache_find(player->services->medals, race->plan.choice.course, 0);
    AUTO_FREE char *line =
        text_format("Bronze %s", ui_format_run(player->services->ui, medals->runs[MEDAL_BRONZE]));
    player_begin_climb(player, 9, 120);
    climb_until(player, line);
    player->heard = 0;
    climb_until(player, "Bronze medal!");
    assert_true(player->heard & sound_bit(SOUND_RECORD));
    assert_string_equal(race_goal_after(race, NULL).name, "Silver");
}

static void the_bronze_bot_comes_first_and_waits_for_no_course_that_was_left(void **state) {
    Player *player = *state;
    player->machine->lacks_network = true;
    player_start(player, "rush:42");
    AUTO(Course) course = course_open("rush:1", NULL, NULL, NULL);
    play_screen_open_course(app_top_screen(player->app), course_choice_of(course));
    player_idle(player, 2 * MACHINE_JOB_US / WORLD_FRAME_US + 2);
    assert_sees(player, "Next to beat: Bronze");
    assert_sees(player, "Bronze bot");
    assert_null(player_sees(player, "Diamond bot"));

    player_wait_for(player, "Diamond bot");
    const BotRuns *medals = medal_cache_find(player->services->medals, course, 0);
    Run *at_once[MEDAL_COUNT];
    bot_play_medals(course, at_once);
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        assert_true(blob_equal(medals->runs[medal]->bytes, at_once[medal]->bytes));
        run_unref(at_once[medal]);
    }
}

static void ascents_diamond_is_played_only_once_the_runner_nears_gold(void **state) {
    Player *player = *state;
    player->machine->lacks_network = true;
    player_start(player, "ascent:42");
    player_wait_for(player, "Gold bot");
    player_idle(player, 60);
    const Race *race = player_race(player);
    const BotRuns *medals = medal_cache_find(player->services->medals, race->plan.choice.course, 0);
    assert_int_equal(medals->count, MEDAL_DIAMOND);
    player_begin_climb(player, 10, 120);
    WORLD_UNTIL(player->machine->world, medals->count == MEDAL_COUNT);
    assert_in_range(recorder_state(race->attempt.recorder)->height_px,
                    medals->runs[MEDAL_GOLD]->content.claim.height_px / 2,
                    medals->runs[MEDAL_GOLD]->content.claim.height_px);
}

static void each_zone_gives_a_split_against_the_best(void **state) {
    Player *player = *state;
    player_start(player, "rush:42");
    player_climb(player, 6, 60);
    player_tap(player, SCANCODE_R);
    player_begin_climb(player, 10, 60);
    climb_until(player, "s ahead of your best");
    const Attempt *attempt = &player_race(player)->attempt;
    const SimCourse *course = &attempt->best->course->sim;
    Playback best;
    playback_start(&best, course, attempt->best->content.inputs);
    playback_seek(&best, attempt->split.other_tick - 1);
    int32_t zone_px = course->rules->towers[course->mode].zones[1].from_px;
    assert_true(best.state.height_px < zone_px);
    playback_step(&best, NULL);
    assert_true(best.state.height_px >= zone_px);
}

static void at_800_by_600_nothing_but_the_score_covers_the_way_ahead(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_open("rush:42", NULL, NULL, NULL);
    fill_board(player->machine->world, course, 30);
    player->command.server = (char *)address;
    player_start(player, course->name);
    player_wait_for(player, "Next to beat: MightyPuma");
    player_photograph(player, "board-start");
    player_begin_climb(player, 6, 30);
    for (int second = 0; second < 30; second++) {
        player_idle(player, 60);
        if (player_sees(player, "…")) {
            fail_msg("\"%s\" is cut", draw_text_of(player->picture, player_sees(player, "…")));
        }
        /* From the last name of the standings on, only large text is in the upper half. */
        const DrawCommand *text = player_sees(player, "(bot)");
        for (; text < player->picture->commands + player->picture->count; text++) {
            assert_true(text->kind != DRAW_TEXT || text->rect.y > VIEW_HEIGHT / 2.0F ||
                        text->rect.h > TEXT_SMALL);
        }
    }
    player_photograph(player, "board-running");
    player_end_climb(player);
    assert_sees(player, "(bot)");
    assert_null(player_sees(player, "(b…"));
    player_photograph(player, "board-results");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ghost_is_in_sight_for_most_of_a_run_at_any_skill),
        PLAYER_TEST(medals_are_lines_to_cross_and_the_next_is_named),
        PLAYER_TEST(the_bronze_bot_comes_first_and_waits_for_no_course_that_was_left),
        PLAYER_TEST(ascents_diamond_is_played_only_once_the_runner_nears_gold),
        PLAYER_TEST(each_zone_gives_a_split_against_the_best),
        PLAYER_TEST(at_800_by_600_nothing_but_the_score_covers_the_way_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
