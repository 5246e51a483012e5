#include "game/race/awards.h"

/* 1, 3, 6, 10...: the first comes with the first medal, and each takes one more than the last. */
unsigned awards_medals_for(Look look) {
    return look * (look + 1) / 2;
}

Look awards_next_look(const Services *services) {
    unsigned medals = progress_count_medals(&services->profile->progress);
    Look look = LOOK_PLAIN;
    while (look < LOOK_COUNT && awards_medals_for(look) <= medals) {
        look++;
    }
    return look;
}

static void give(const Services *services, const Course *course, CourseAward award) {
    Look locked = awards_next_look(services);
    progress_set_award(&services->profile->progress, course, award);
    if (awards_next_look(services) > locked) {
        toasts_withdraw(&services->ui->toasts, "New look: ");
        ui_say(services->ui, ICON_CROWN, "New look: %s. Wear it under Progress.",
               look_names[awards_next_look(services) - 1]);
    }
}

static void judge_bests(const Services *services) {
    const CourseBest *bests = services->profile->replays->bests;
    for (size_t i = 0; i < shlenu(bests); i++) {
        const Run *best = bests[i].value;
        if (progress_award(&services->profile->progress, best->course).judged_hash ==
            best->content.claim.hash) {
            continue;
        }
        if (medal_cache_find(services->medals, best->course, best->content.claim.height_px)->job) {
            return;
        }
        give(services, best->course,
             (CourseAward){medal_cache_judge(services->medals, best), best->content.claim.hash});
    }
}

void awards_update(const Services *services) {
    Profile *profile = services->profile;
    if (!profile->replays->loaded) {
        return;
    }
    const DaySet *shared = progress_client_take_days(services->online->progress);
    if (shared) {
        progress_add_days(&profile->progress, shared);
    }
    progress_client_share(services->online->progress, &profile->progress.days,
                          (uint8_t)profile->settings.look);
    if (services->ui->changed) {
        judge_bests(services);
    }
}

void awards_note_run(const Services *services, CourseChoice choice, const Run *best) {
    CourseAward award = progress_award(&services->profile->progress, choice.course);
    unsigned earned = medal_cache_judge(services->medals, best);
    if (earned > award.earned) {
        give(services, choice.course, (CourseAward){earned, award.judged_hash});
    }
    if (course_choice_is_todays_daily(services, choice) ||
        course_choice_is_public_daily(services, choice)) {
        progress_add_days(&services->profile->progress, &(DaySet){{{choice.day, choice.day}}, 1});
    }
}

unsigned awards_streak(const Services *services) {
    return day_set_streak(&services->profile->progress.days, course_choice_daily_day(services));
}

bool awards_has_played_today(const Services *services) {
    return day_set_has(&services->profile->progress.days, course_choice_daily_day(services));
}
