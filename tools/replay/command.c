#include "command.h"

#include "base/number.h"
#include "files/course_open.h"
#include "os/unicode.h"
#include "replay/course_spec.h"

#include <inttypes.h>
#include <stdio.h>

Course *command_open_course(const char *text, Error **error) {
    if (run_file_form(text) != FORM_UNKNOWN &&
        !course_spec_parse(&(CourseSpec){0}, text, unicode_fold, NULL)) {
        AUTO(Run) run = run_file_load(text, error);
        return run ? course_ref(run->course) : NULL;
    }
    AUTO_CLEAR(TextList) notes = {0};
    Course *course = course_open(text, ".", &notes, error);
    for (size_t i = 0; i < notes.count; i++) {
        cli_say("note: %s", notes.items[i]);
    }
    return course;
}

void command_warn_of_faults(const Run *run, const char *path) {
    AUTO(Error) fault = NULL;
    if (run && !run_verify(run, &fault)) {
        cli_say("warning: %s: %s", run_file_name(path), fault->message);
    }
}

Run *command_load_run(const char *path, Error **error) {
    Run *run = run_file_load(path, error);
    command_warn_of_faults(run, path);
    return run;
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
