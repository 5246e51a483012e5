#include "game/app/launch.h"

#include "files/course_open.h"
#include "inspect/run_file.h"
#include "net/address.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <string.h>

Run *launch_load_run(const char *path, Error **error) {
    AUTO(Run) run = run_file_load(path, error);
    if (!run || run->player[0]) {
        return TAKE(run);
    }
    AUTO_FREE char *name = g_path_get_basename(path);
    char *ending = strrchr(name, '.');
    if (ending) {
        *ending = '\0';
    }
    return run_with_player(run, name);
}

/* A daily, and a level that is not built in, are left for the server to find. */
static bool read_course(Launch *launch, const char *text, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return false;
    }
    bool may_be_served = spec.kind == SPEC_DAILY || spec.kind == SPEC_LEVEL;
    launch->course = course_open(text, ".", &launch->notes, may_be_served ? NULL : error);
    return launch->course || may_be_served;
}

static bool read_guest(Launch *launch, const char *path, bool sets_course, Error **error) {
    Run *guest = launch_load_run(path, error);
    if (!guest) {
        return false;
    }
    g_ptr_array_add(launch->guests, guest);
    /* The viewer is for looking into such runs. In a race, a false result would be one to beat. */
    if (!launch->run && !run_verify(guest, error)) {
        error_prefix(error, "%s cannot be raced, only watched: ", path);
        return false;
    }
    if (sets_course && !launch->course) {
        launch->course = course_ref(guest->course);
    }
    const Course *course = launch->run ? launch->run->course : launch->course;
    return !course || course_equal(course, guest->course) ||
           error_set(error, ERROR_USAGE, "%s was run on %s, so it cannot race on %s", path,
                     guest->course->id, course->id);
}

bool launch_read(Launch *launch, const AppOptions *options, Error **error) {
    *launch = (Launch){.guests = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref)};
    ServerName server;
    if (options->run && options->course) {
        return error_set(error, ERROR_USAGE, "give a run to watch or a --course to play, not both");
    }
    if (options->server && options->host) {
        return error_set(error, ERROR_USAGE, "give a --server to join or --host, not both");
    }
    if (options->name &&
        (strlen(options->name) >= RUN_PLAYER_SIZE || strpbrk(options->name, "\r\n") ||
         !g_utf8_validate(options->name, -1, NULL))) {
        return error_set(error, ERROR_USAGE, "a name is one line of UTF-8, under %d bytes",
                         RUN_PLAYER_SIZE);
    }
    if ((options->server && !server_name_parse(&server, options->server, error)) ||
        (options->course && !read_course(launch, options->course, error))) {
        return false;
    }
    launch->run = options->run ? launch_load_run(options->run, error) : NULL;
    bool read = launch->run || !options->run;
    for (char **path = options->ghosts; read && path && *path; path++) {
        read = read_guest(launch, *path, !options->run && !options->course, error);
    }
    return read;
}

void launch_clear(Launch *launch) {
    RELEASE(launch->run, run_unref);
    RELEASE(launch->course, course_unref);
    RELEASE(launch->guests, g_ptr_array_unref);
    text_list_clear(&launch->notes);
}
