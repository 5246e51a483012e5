#include "desktop/startup/startup.h"

#include "desktop/platform/desktop.h"
#include "files/course_open.h"
#include "net/address.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <glib.h>
#include <string.h>

/* A daily, an event, and a level that is not built in, are left for the server to find. */
static bool read_course(AppOptions *options, const char *text, Error **error) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, text, unicode_fold, error)) {
        return false;
    }
    bool may_be_served = spec.kind != SPEC_CLIMB && spec.kind != SPEC_LEVEL_FILE;
    options->course = course_open(text, ".", &options->notes, may_be_served ? NULL : error);
    return options->course || may_be_served;
}

static bool read_guest(AppOptions *options, const char *path, bool sets_course, Error **error) {
    Run *guest = desktop_load_run(path, error);
    if (!guest) {
        return false;
    }
    arrput(options->guests, guest);
    /* The viewer is for looking into such runs. In a race, a false result would be one to beat. */
    if (!options->run && !run_verify(guest, error)) {
        error_prefix(error, "%s cannot be raced, only watched: ", path);
        return false;
    }
    if (sets_course && !options->course) {
        options->course = course_ref(guest->course);
    }
    const Course *course = options->run ? options->run->course : options->course;
    return !course || course_equal(course, guest->course) ||
           error_set(error, ERROR_USAGE, "%s was run on %s, so it cannot race on %s", path,
                     guest->course->id, course->id);
}

bool startup_read(AppOptions *options, const CommandLine *command, Error **error) {
    *options = (AppOptions){.course_text = command->course,
                            .server = command->server,
                            .invite = command->invite,
                            .name = command->name,
                            .host = command->host};
    ServerName server;
    if (command->run && command->course) {
        return error_set(error, ERROR_USAGE, "give a run to watch or a --course to play, not both");
    }
    if (command->server && command->host) {
        return error_set(error, ERROR_USAGE, "give a --server to join or --host, not both");
    }
    if (command->invite && !command->server) {
        return error_set(error, ERROR_USAGE, "give the --server that the invitation is for");
    }
    if (command->invite && !invite_parse((char[DEVICE_CODE_SIZE]){0}, command->invite, error)) {
        return false;
    }
    if (command->name &&
        (strlen(command->name) >= RUN_PLAYER_SIZE || strpbrk(command->name, "\r\n") ||
         !g_utf8_validate(command->name, -1, NULL))) {
        return error_set(error, ERROR_USAGE, "a name is one line of UTF-8, under %d bytes",
                         RUN_PLAYER_SIZE);
    }
    if ((command->server && !server_name_parse(&server, command->server, error)) ||
        (command->course && !read_course(options, command->course, error))) {
        return false;
    }
    options->run = command->run ? desktop_load_run(command->run, error) : NULL;
    bool read = options->run || !command->run;
    for (char **path = command->ghosts; read && path && *path; path++) {
        read = read_guest(options, *path, !command->run && !command->course, error);
    }
    return read;
}

void startup_clear(AppOptions *options) {
    RELEASE(options->run, run_unref);
    RELEASE(options->course, course_unref);
    for (size_t i = 0; i < arrlenu(options->guests); i++) {
        run_unref(options->guests[i]);
    }
    arrfree(options->guests);
    text_list_clear(&options->notes);
}
