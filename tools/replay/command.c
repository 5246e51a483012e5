#include "command.h"

#include "replay/course_ref.h"

#include <inttypes.h>
#include <stdio.h>

Course *command_open_course(const char *text, GError **error) {
    if (run_file_form(text) != FORM_UNKNOWN && !course_ref_parse(&(CourseRef){0}, text, NULL)) {
        g_autoptr(Run) run = run_file_load(text, error);
        return run ? course_ref(run->course) : NULL;
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    Course *course = course_open(text, ".", notes, error);
    for (guint i = 0; i < notes->len; i++) {
        cli_say("note: %s", (const char *)notes->pdata[i]);
    }
    return course;
}

void command_warn_of_faults(const Run *run, const char *path) {
    g_autoptr(GError) fault = NULL;
    if (run && !run_verify(run, &fault)) {
        cli_say("warning: %s: %s", run_file_name(path), fault->message);
    }
}

Run *command_load_run(const char *path, GError **error) {
    Run *run = run_file_load(path, error);
    command_warn_of_faults(run, path);
    return run;
}

bool command_blame(const char *option, GError **error) {
    g_prefix_error(error, "%s: ", option);
    (*error)->code = ERROR_USAGE;
    return false;
}

bool command_parse_condition(const char *option, const char *text, Condition **condition,
                             GError **error) {
    return !text || (*condition = condition_parse(text, error)) || command_blame(option, error);
}

bool command_parse_number(const char *option, const char *text, uint64_t min, uint64_t max,
                          uint64_t *value, GError **error) {
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, value, NULL)) {
        return error_set(error, ERROR_USAGE,
                         "%s: expected a whole number from %" PRIu64 " to %" PRIu64 ", found '%s'",
                         option, min, max, text);
    }
    return true;
}

json_t *command_json_string(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void command_json_set_error(json_t *object, const GError *error) {
    json_object_set_new(object, "reason", json_string(error_reason(error)));
    json_object_set_new(object, "message", command_json_string(error->message));
}

void command_print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(object);
}
