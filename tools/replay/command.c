#include "command.h"

#include "base/number.h"
#include "files/course_open.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool command_names_run(const char *text) {
    return run_file_form(text) != FORM_UNKNOWN &&
           !course_spec_parse(&(CourseSpec){0}, text, unicode_fold, NULL);
}

Course *command_open_course(const char *text, Error **error) {
    if (command_names_run(text)) {
        AUTO(Clip) clip = run_file_load_clip(text, NULL, error);
        if (clip && clip_has_own_tower(clip)) {
            return error_null(error, ERROR_USAGE,
                              "%s builds a tower of its own, which only its own keys can play",
                              text);
        }
        return clip ? course_ref(clip->course) : NULL;
    }
    AUTO_CLEAR(TextList) notes = {0};
    Course *course = course_open(text, ".", &notes, error);
    for (size_t i = 0; i < notes.count; i++) {
        cli_say("note: %s", notes.items[i]);
    }
    return course;
}

static void warn_of_faults(const Clip *clip, const char *path) {
    AUTO(Error) fault = NULL;
    if (clip && clip->run && !run_verify(clip->run, &fault)) {
        cli_say("warning: %s: %s", run_file_name(path), fault->message);
    }
}

Clip *command_load_clip(const char *path, Error **error) {
    Clip *clip = run_file_load_clip(path, NULL, error);
    warn_of_faults(clip, path);
    return clip;
}

TraceReader *command_open_trace(const char *path, Error **error) {
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream) {
        return error_null(error, ERROR_IO, "cannot read %s: %s", path, g_strerror(errno));
    }
    TraceReader *reader = trace_reader_open(stream, path, error);
    warn_of_faults(reader ? trace_reader_clip(reader) : NULL, path);
    return reader;
}

bool command_blame_option(const char *option, Error **error) {
    error_prefix(error, "%s: ", option);
    (*error)->code = ERROR_USAGE;
    return false;
}

bool command_parse_condition(const char *option, const char *text, Condition **condition,
                             Error **error) {
    return !text || (*condition = condition_parse(text, error)) ||
           command_blame_option(option, error);
}

bool command_parse_number(const char *option, const char *text, uint64_t min, uint64_t max,
                          uint64_t *value, Error **error) {
    if (text && !number_parse(text, min, max, value)) {
        return error_set(error, ERROR_USAGE,
                         "%s: expected a whole number from %" PRIu64 " to %" PRIu64 ", found '%s'",
                         option, min, max, text);
    }
    return true;
}

json_t *command_json_string(const char *text) {
    AUTO_FREE char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void command_print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(object);
}
