#include "game/race/race.h"

#include "game/race/awards.h"
#include "game/race/race_event.h"
#include "game/race/race_goals.h"

#include <stdio.h>

enum {
    /* After a longer stall the player would come back to a run that went on without them. */
    MAX_GAP_US = 250000,
    /* Unless the server is timing it, where lost time would end its live part. */
    MAX_TIMED_GAP_US = 10000000,
    OVERTAKE_QUIET_TICKS = 90,
};

static const SimCourse *course_of(const Race *race) {
    return &race->plan.choice.course->sim;
}

static const SimState *state_of(const Race *race) {
    return recorder_state(race->attempt.recorder);
}

static RunOrigin origin_of(const Race *race) {
    return race->plan.takes_over ? ORIGIN_PRACTICE : ORIGIN_PLAYED;
}

static RunPurpose purpose_now(const Race *race) {
    if (race_is_in_room(race)) {
        return RUN_RACE;
    }
    if (race->plan.takes_over) {
        return RUN_OPEN;
    }
    return course_choice_is_todays_daily(race->services, race->plan.choice) ? RUN_DAILY
           : race_event_is_live(race)                                       ? RUN_EVENT
                                                                            : RUN_OPEN;
}

static void clear_attempt(Attempt *attempt) {
    RELEASE(attempt->recorder, recorder_free);
    RELEASE(attempt->best, run_unref);
    RELEASE(attempt->run, run_unref);
    *attempt = (Attempt){0};
}

/* A room has its own racers, and a learner has enough to look at. */
static bool has_opponents(const Race *race) {
    return !race_is_in_room(race) && !race->plan.is_lesson;
}

static void restart_ghosts(Race *race) {
    if (has_opponents(race)) {
        opponents_restart(&race->opponents, &race->recorded, state_of(race)->tick);
        nearby_ghosts_restart(&race->nearby, state_of(race)->tick);
    }
}

static void prepare_attempt(Race *race) {
    Attempt *attempt = &race->attempt;
    const RacePlan *plan = &race->plan;
    clear_attempt(attempt);
    attempt->purpose = purpose_now(race);
    attempt->on_countdown = race_is_in_room(race) && race->services->ui->now_us < plan->starts_us;
    attempt->recorder = recorder_new(plan->choice.course, origin_of(race));
    if (plan->takes_over) {
        recorder_feed(attempt->recorder, plan->challenger->content.inputs, plan->from_tick);
    }
    scene_animation_reset(&attempt->animation, state_of(race), course_of(race));
    restart_ghosts(race);
    race_resume(race);
}

Race *race_new(const Services *services, RacePlan plan) {
    Race *race = memory_new(Race, 1);
    race->services = services;
    race->plan = plan;
    race->plan.choice = course_choice_ref(plan.choice);
    race->recorded.course = race->nearby.pool.course = race->nearby.pacer.course =
        plan.choice.course;
    opponents_init(&race->opponents, services, plan.choice, plan.challenger);
    course_choice_remember_day(services, plan.choice);
    prepare_attempt(race);
    return race;
}

void race_free(Race *race) {
    race_stop(race);
    clear_attempt(&race->attempt);
    opponents_clear(&race->opponents);
    ghost_set_clear(&race->recorded);
    nearby_ghosts_clear(&race->nearby);
    arrfree(race->listed);
    RELEASE(race->unranked_best, run_unref);
    course_unref(race->plan.choice.course);
    free(race);
}

static void start_run(Race *race) {
    const Services *services = race->services;
    Attempt *attempt = &race->attempt;
    Course *course = race->plan.choice.course;
    attempt->phase = RACE_RUNNING;
    attempt->purpose = purpose_now(race);
    run_store_begin(services->profile->runs, course, origin_of(race),
                    recorder_inputs(attempt->recorder));
    if (!race->plan.takes_over) {
        run_stream_start(services->online->stream, course, ORIGIN_PLAYED, attempt->purpose);
        awards_note_run(services, race->plan.choice, attempt->best);
    }
    race->clock = tick_clock_start(services->ui->now_us);
    if (attempt->on_countdown) {
        race->clock = tick_clock_start(race->plan.starts_us);
        controls_forget_presses(&services->ui->controls);
    }
}

static void cheer(Race *race, const char *what, const char *more) {
    Attempt *attempt = &race->attempt;
    if (!race->plan.takes_over) {
        snprintf(attempt->cheer, sizeof attempt->cheer, "%s %s!", what, more);
        scene_animation_celebrate(&attempt->animation);
        ui_play_sound(race->services->ui, SOUND_RECORD);
    }
}

static void celebrate(Race *race) {
    if (!race->attempt.celebrated) {
        race->attempt.celebrated = true;
        cheer(race, "New", "best");
    }
}

void race_stop(Race *race) {
    const Services *services = race->services;
    Attempt *attempt = &race->attempt;
    if (attempt->phase != RACE_RUNNING) {
        return;
    }
    attempt->phase = RACE_OVER;
    attempt->over_us = services->ui->now_us;
    attempt->run = recorder_run(attempt->recorder, services->online->status->name);
    run_store_finish(services->profile->runs, attempt->run);
    if (run_is_for_ranking(attempt->run)) {
        run_stream_finish(services->online->stream, attempt->run);
    } else {
        run_stream_abandon(services->online->stream);
    }
}

static void play_tick(Race *race) {
    const Services *services = race->services;
    Attempt *attempt = &race->attempt;
    const SimState *state = state_of(race);
    SimKeys keys = controls_take_keys(&services->ui->controls);
    SimEvents events = {0};
    if (recorder_hold(attempt->recorder, keys, 1, &events) == 1) {
        run_store_record(services->profile->runs, keys);
        run_stream_keys(services->online->stream, keys);
    }
    scene_animation_step(&attempt->animation, state, course_of(race), &events);
    services->ui->sounds |= sounds_of_tick(&attempt->animation, state, course_of(race), &events);

    bool climbing = course_of(race)->mode != MODE_LEVEL;
    if (climbing && attempt->best && state->height_px > attempt->best->content.claim.height_px) {
        celebrate(race);
    }
    if (sim_is_over(state)) {
        race_stop(race);
        if (race_set_a_best(race) && (attempt->best || !climbing)) {
            celebrate(race);
        }
    }
    const char *medal = race_goals_step(race);
    if (medal) {
        cheer(race, medal, "medal");
    }
}

static void tick(Race *race) {
    Attempt *attempt = &race->attempt;
    if (attempt->phase != RACE_READY) {
        ghost_set_step(&race->recorded);
    }
    if (attempt->phase == RACE_RUNNING) {
        play_tick(race);
    } else if (attempt->phase == RACE_OVER || state_of(race)->tick == 0) {
        scene_animation_step(&attempt->animation, state_of(race), course_of(race), NULL);
    }
    if (attempt->phase != RACE_READY) {
        nearby_ghosts_step(&race->nearby, &race->recorded, &attempt->animation);
    }
}

static void notice_overtaking(Race *race) {
    Attempt *attempt = &race->attempt;
    Scene scene = race_scene(race);
    size_t place = scene_place(&scene);
    if (place < attempt->place && scene.ghost_count == attempt->ghost_count &&
        scene.state->tick >= attempt->overtook_tick + OVERTAKE_QUIET_TICKS) {
        attempt->overtook_tick = scene.state->tick;
        ui_play_sound(race->services->ui, SOUND_OVERTAKE);
    }
    attempt->place = place;
    attempt->ghost_count = scene.ghost_count;
}

static void tell_if_not_counting(Race *race) {
    const char *why = race_why_not_counting(race);
    if (why && !race->attempt.told_not_live) {
        race->attempt.told_not_live = true;
        ui_say(race->services->ui, ICON_WARNING, "This run has stopped counting for the %s: %s",
               attempt_contest(&race->attempt), why);
    }
}

static void gather_ghosts(Race *race) {
    if (race->attempt.phase == RACE_OVER) {
        return;
    }
    if (race->attempt.phase == RACE_READY && opponents_is_stale(&race->opponents)) {
        restart_ghosts(race);
    } else if (race->services->ui->changed && has_opponents(race)) {
        opponents_fill(&race->opponents, &race->recorded);
    }
    /* Not before the start, which nothing may hold up. */
    if (race->attempt.phase == RACE_RUNNING && has_opponents(race)) {
        opponents_fill_pool(&race->opponents, &race->nearby.pool, race->nearby.alone_ticks > 0);
    }
    /* The profile and the server may both be heard from after the start. */
    Run *best = opponents_best(&race->opponents);
    if (run_beats(best, race->attempt.best)) {
        RELEASE(race->attempt.best, run_unref);
        race->attempt.best = run_ref(best);
    }
}

static bool is_due_to_start(const Race *race) {
    if (race_is_out_of_time(race)) {
        return false;
    }
    if (race->attempt.on_countdown) {
        return race->services->ui->now_us >= race->plan.starts_us;
    }
    return controls_has_keys(&race->services->ui->controls);
}

void race_update(Race *race) {
    const Services *services = race->services;
    Attempt *attempt = &race->attempt;
    gather_ghosts(race);
    if (attempt->phase == RACE_READY && is_due_to_start(race)) {
        start_run(race);
        tick(race);
    }
    /* All of a heat's racers get the same ticks, however their frames fall. */
    bool last_ticks = attempt->phase == RACE_RUNNING && race_is_out_of_time(race);
    uint32_t ticks = tick_clock_advance(
        &race->clock, last_ticks ? race->plan.ends_us : services->ui->now_us,
        TICK_CLOCK_NORMAL_SPEED, race_is_timed_by_server(race) ? MAX_TIMED_GAP_US : MAX_GAP_US);
    for (uint32_t i = 0; i < ticks; i++) {
        tick(race);
    }
    if (last_ticks) {
        race_stop(race);
    }
    ghost_set_catch_up(&race->recorded);
    ghost_set_catch_up(&race->nearby.pool);
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        live_avatar_update(&race->live[slot], live_rivals_at(services->online->rivals, slot),
                           course_of(race), ticks);
    }
    if (attempt->phase == RACE_RUNNING) {
        notice_overtaking(race);
        tell_if_not_counting(race);
    }
}

/* `ranking` may be NULL. */
static void tell_best(const Race *race, const Run *run, const Verdict *ranking, bool daily) {
    Ui *ui = race->services->ui;
    toasts_withdraw(&ui->toasts, "New best: ");
    ui_say(ui, ICON_CROWN, "New best: %s%s", ui_format_run(ui, run),
           ranking ? ui_format(ui, ", %srank %u of %u", daily ? "daily " : "", ranking->rank,
                               ranking->total)
                   : "");
}

void race_handle_notice(Race *race, const Notice *notice) {
    Attempt *attempt = &race->attempt;
    if (notice->kind != NOTICE_VERDICT && notice->kind != NOTICE_DAILY_VERDICT) {
        return;
    }
    Verdict verdict = race_event_rank_verdict(race, notice->verdict);
    if (verdict.status == VERDICT_STORED || verdict.event_rank > 0) {
        opponents_refresh(&race->opponents);
        course_choice_tell_word(race->services, race->plan.choice.course);
    }
    bool daily = notice->kind == NOTICE_DAILY_VERDICT;
    const Run *best = race->unranked_best;
    if (best && notice->run && blob_equal(notice->run->bytes, best->bytes) &&
        notice->verdict.status == VERDICT_STORED) {
        tell_best(race, best, &verdict, daily);
        if (daily) { /* its rank says more than the open board's */
            RELEASE(race->unranked_best, run_unref);
        }
    }
    bool ours = notice->run ? attempt->run && blob_equal(notice->run->bytes, attempt->run->bytes)
                            : daily && attempt->phase != RACE_READY;
    if (ours) {
        *(daily ? &attempt->daily : &attempt->open) = (RaceVerdict){true, verdict};
    }
}

void race_pause(Race *race) {
    if (race->attempt.phase != RACE_RUNNING) {
        return;
    }
    run_store_flush(race->services->profile->runs);
    run_stream_pause(race->services->online->stream);
    race->attempt.told_not_live = true; /* by the pause screen */
}

void race_resume(Race *race) {
    race->clock.last_us = race->services->ui->now_us;
    controls_forget_presses(&race->services->ui->controls);
}

void race_retry(Race *race) {
    if (race_is_out_of_time(race)) {
        return;
    }
    race->retries++;
    race_stop(race);
    const Attempt *attempt = &race->attempt;
    /* A first run that is given up in its first seconds is no news. */
    bool is_news = race_set_a_best(race) && (attempt->best || sim_is_over(state_of(race)) ||
                                             state_of(race)->tick >= RACE_LONG_RUN_TICKS);
    if (is_news && !attempt->rank_shown && !race_is_in_room(race)) {
        const Verdict *ranking = race_ranking(race);
        tell_best(race, attempt->run, ranking, attempt->purpose == RUN_DAILY);
        RELEASE(race->unranked_best, run_unref);
        race->unranked_best = ranking ? NULL : run_ref(attempt->run);
    }
    /* Once it is learnt, the level is raced like any other, for its medals. */
    race->plan.is_lesson &= !race_has_taught(race);
    prepare_attempt(race);
}

bool race_is_timed_by_server(const Race *race) {
    return race->attempt.phase == RACE_RUNNING && race->attempt.purpose != RUN_OPEN &&
           !race_why_not_counting(race);
}

const char *race_why_not_counting(const Race *race) {
    bool started = race->attempt.phase != RACE_READY && attempt_contest(&race->attempt);
    return started ? run_stream_why_not_live(race->services->online->stream) : NULL;
}

bool race_set_a_best(const Race *race) {
    const Run *run = race->attempt.run;
    return run && run_is_for_ranking(run) && run_beats(run, race->attempt.best);
}

const Verdict *race_ranking(const Race *race) {
    const RaceVerdict *heard = attempt_main_verdict(&race->attempt);
    return race_verdict_is_verified(heard) && heard->verdict.rank > 0 ? &heard->verdict : NULL;
}

Scene race_scene(Race *race) {
    const Attempt *attempt = &race->attempt;
    Scene scene = ui_scene(race->services->ui, race->plan.choice.course);
    scene.state = state_of(race);
    scene.animation = &attempt->animation;
    scene.blend = attempt->phase == RACE_READY ? 1 : tick_clock_blend(&race->clock);
    scene.best_height_px = attempt->best ? attempt->best->content.claim.height_px : 0;
    ghost_set_list(&race->recorded, NULL, &race->listed);
    live_avatars_list(race->live, NULL, &race->listed);
    nearby_ghosts_list(&race->nearby, &race->listed);
    if (has_opponents(race)) {
        race_goals_show(race, &scene);
    }
    scene.cheer = attempt->cheer;
    scene.ghosts = race->listed;
    scene.ghost_count = arrlenu(race->listed);
    return scene;
}
