#include "game/app/contest.h"

#include "base/number.h"
#include "levels/builtin.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <string.h>

enum {
    MAX_RANDOM_SEED = 999999
};

int32_t contest_local_day(void) {
    return (int32_t)(g_get_real_time() / G_USEC_PER_SEC / SECONDS_PER_DAY);
}

static uint64_t featured_seed(void) {
    return course_featured_seed(contest_local_day());
}

Contest contest_ref(Contest contest) {
    return (Contest){course_ref(contest.course), contest.day};
}

Course *contest_new_featured(SimMode mode) {
    return course_new_climb(mode, featured_seed());
}

Course *contest_new_random(SimMode mode) {
    return course_new_climb(mode, (uint64_t)g_random_int_range(1, MAX_RANDOM_SEED + 1));
}

bool contest_is_today(const App *app, Contest contest) {
    const OnlineDaily *daily = online_daily(app->online);
    return daily && daily->day == contest.day && course_equal(daily->course, contest.course);
}

const char *contest_date(App *app, int32_t day, const char *strftime_format) {
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((int64_t)day * SECONDS_PER_DAY);
    AUTO_FREE char *text = date ? g_date_time_format(date, strftime_format) : NULL;
    return app_format(app, "%s", text ? text : "?");
}

void contest_remember_word(App *app, const char *typed) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, typed, unicode_fold, NULL) || spec.kind != SPEC_CLIMB) {
        return;
    }
    g_auto(GStrv) parts = g_strsplit(strchr(typed, ':') + 1, "@", 2);
    if (!number_parse(parts[0], 0, UINT64_MAX, &(uint64_t){0})) {
        seed_names_add(app->profile->seeds, spec.seed, app_format(app, "“%s”", parts[0]));
    }
}

void contest_remember_day(App *app, Contest contest) {
    if (contest.day != CONTEST_OPEN) {
        seed_names_add(app->profile->seeds, contest.course->sim.seed,
                       contest_date(app, contest.day, "daily, %-d %b %Y"));
    }
}

const char *contest_board(App *app, Contest contest) {
    if (contest.day == CONTEST_OPEN) {
        return contest.course->id;
    }
    return contest_date(app, contest.day, "daily:%F");
}

static const char *level_title(const char *name) {
    const BuiltinLevel *level;
    for (size_t i = 0; (level = level_builtin_at(i)); i++) {
        if (strcmp(level->name, name) == 0) {
            return level->title;
        }
    }
    return name;
}

const char *contest_title(App *app, Contest contest) {
    const SimCourse *course = &contest.course->sim;
    const OnlineDaily *daily = online_daily(app->online);
    if (contest.day == CONTEST_OPEN && daily && course_equal(daily->course, contest.course)) {
        return "Today's tower";
    }
    if (contest.day != CONTEST_OPEN) {
        return app_format(app, "Daily climb, %s", contest_date(app, contest.day, "%-d %b"));
    }
    if (course->mode == MODE_LEVEL) {
        return level_title(contest.course->record.level_name);
    }
    bool rush = course->mode == MODE_RUSH;
    if (course->seed == featured_seed()) {
        return rush ? "This week's rush" : "This week's classic";
    }
    AUTO_FREE char *name = seed_names_find(app->profile->seeds, course->seed);
    return app_format(app, "%s %s", rush ? "Rush" : "Classic",
                      name ? name : app_format(app, "%" G_GUINT64_FORMAT, course->seed));
}
