#include "game/race/course_choice.h"

#include "base/date.h"
#include "base/number.h"
#include "levels/builtin.h"
#include "sim/names.h"

#include <string.h>

enum {
    MAX_RANDOM_SEED = 999999
};

CourseChoice course_choice_ref(CourseChoice choice) {
    course_ref(choice.course);
    return choice;
}

int32_t course_choice_today(const Services *services) {
    const GamePlatform *platform = services->ui->platform;
    return (int32_t)(platform->unix_time_s(platform->context) / DATE_SECONDS_PER_DAY);
}

int32_t course_choice_daily_day(const Services *services) {
    const OnlineDaily *daily = daily_tracker_today(services->online->daily);
    return daily ? daily->day : course_choice_today(services);
}

Course *course_choice_new_featured(const Services *services, SimMode mode) {
    return course_new_climb(mode, course_featured_seed(course_choice_today(services)));
}

Course *course_choice_new_lesson(void) {
    size_t i = 0;
    while (level_builtin_at(i) && level_builtin_at(i)->plan->movement != MOVEMENT_ACROBAT) {
        i++;
    }
    return course_new_builtin(level_builtin_at(level_builtin_at(i) ? i : 0)->name);
}

Course *course_choice_new_random(const Services *services, SimMode mode) {
    const GamePlatform *platform = services->ui->platform;
    uint64_t random = 0;
    platform->fill_random(platform->context, &random, sizeof random);
    return course_new_climb(mode, 1 + random % MAX_RANDOM_SEED);
}

bool course_choice_parse(const Services *services, CourseSpec *spec, const char *typed,
                         Error **error) {
    return course_spec_parse(spec, typed, services->ui->platform->fold_word, error);
}

bool course_choice_is_todays_daily(const Services *services, CourseChoice choice) {
    const OnlineDaily *daily = daily_tracker_today(services->online->daily);
    return daily && daily->day == choice.day && course_equal(daily->course, choice.course);
}

bool course_choice_is_public_daily(const Services *services, CourseChoice choice) {
    int32_t today = course_choice_today(services);
    AUTO(Course) course = choice.day == today ? course_new_public_daily(today) : NULL;
    return course && course_equal(course, choice.course);
}

void course_choice_remember_word(const Services *services, const char *typed) {
    CourseSpec spec;
    if (!course_choice_parse(services, &spec, typed, NULL) || spec.kind != SPEC_CLIMB) {
        return;
    }
    const char *seed = strchr(typed, ':') + 1;
    AUTO_FREE char *word = text_format("%.*s", (int)strcspn(seed, "@"), seed);
    if (!number_parse(word, 0, UINT64_MAX, &(uint64_t){0})) {
        profile_name_seed(services->profile, SEED_WORD, spec.seed, word);
    }
}

void course_choice_tell_word(const Services *services, const Course *course) {
    const char *word = profile_seed_name(services->profile, SEED_WORD, course->sim.seed);
    if (word && !course->sim.level) {
        queries_tell_tower_word(
            services->online->queries,
            ui_format(services->ui, "%s:%s", sim_mode_names[course->sim.mode], word));
    }
}

void course_choice_remember_day(const Services *services, CourseChoice choice) {
    if (choice.day != CHOICE_NOT_DAILY) {
        profile_name_seed(services->profile, SEED_LABEL, choice.course->sim.seed,
                          ui_format_day(services->ui, choice.day, "daily, %-d %b %Y"));
    }
}

const char *course_choice_board(Ui *ui, CourseChoice choice) {
    if (choice.event_board[0]) {
        return ui_format(ui, "%s", choice.event_board);
    }
    return choice.day == CHOICE_NOT_DAILY ? choice.course->id
                                          : ui_format_day(ui, choice.day, "daily:%F");
}

size_t course_builtin_index(const Course *course) {
    size_t i = 0;
    while (level_builtin_at(i) &&
           strcmp(level_builtin_at(i)->name, course->record.level_name) != 0) {
        i++;
    }
    return i;
}

const char *course_choice_credit(Ui *ui, const char *title, const char *author) {
    return ui_format(ui, "%s%s%s", title, *author ? ", by " : "", author);
}

const char *course_choice_title(const Services *services, CourseChoice choice) {
    const SimCourse *course = &choice.course->sim;
    const OnlineDaily *daily = daily_tracker_today(services->online->daily);
    if (choice.day != CHOICE_NOT_DAILY) {
        return ui_format_day(services->ui, choice.day, "Daily climb, %-d %b");
    }
    if (daily && course_equal(daily->course, choice.course)) {
        return "Today's tower";
    }
    if (course->mode == MODE_LEVEL) {
        const BuiltinLevel *level = level_builtin_at(course_builtin_index(choice.course));
        const char *name = level ? level->title : choice.course->record.level_name;
        return *choice.course->title ? choice.course->title : name;
    }
    static const char *const modes[MODE_COUNT] = {
        [MODE_CLASSIC] = "Classic", [MODE_RUSH] = "Rush", [MODE_ASCENT] = "Ascent"};
    if (course->seed == course_featured_seed(course_choice_today(services))) {
        return ui_format(services->ui, "This week's %s", sim_mode_names[course->mode]);
    }
    const char *mode = modes[course->mode];
    const char *word = profile_seed_name(services->profile, SEED_WORD, course->seed);
    const char *name = word ? ui_format(services->ui, "“%s”", word)
                            : profile_seed_name(services->profile, SEED_LABEL, course->seed);
    return name ? ui_format(services->ui, "%s %s", mode, name)
                : ui_format(services->ui, "%s %llu", mode, (unsigned long long)course->seed);
}
