#include "inspect/input_log.h"

#include "sim/names.h"

#include <glib.h>
#include <inttypes.h>

static void write_level(GString *log, const Course *course) {
    const LevelPlan *plan = &course->sim.level->plan;
    g_string_append_printf(log, "size %d %d\nmovement %s\npit %s\nstart %d %d\n", plan->width_px,
                           plan->height_px, sim_movement_names[plan->movement],
                           sim_pit_names[plan->pit], plan->start_x_px, plan->start_y_px);
    for (const LevelBox *box = plan->boxes; box < plan->boxes + plan->box_count; box++) {
        g_string_append_printf(log, "box %s %d %d %d %d", sim_box_names[box->kind], box->x_px,
                               box->y_px, box->width_px, box->height_px);
        if (box_has_heading(box->kind)) {
            g_string_append_printf(log, " %s", sim_heading_names[box->heading]);
        }
        g_string_append_printf(log, box->kind == BOX_MOVING ? " %d\n" : "\n", box->travel_px);
    }
}

static void write_course(GString *log, const Course *course) {
    const CourseRecord *record = &course->record;
    g_string_append_printf(log, "course %s:", sim_mode_names[record->mode]);
    if (record->mode == MODE_LEVEL) {
        g_string_append_printf(log, "%s\nrules %u\n", record->level_name, record->rules_id);
        write_level(log, course);
    } else {
        g_string_append_printf(log, "%" PRIu64 "\nrules %u\n", record->seed, record->rules_id);
    }
}

Blob *input_log_write(const Run *run) {
    GString *log = g_string_new(NULL);
    write_course(log, run->course);
    Inputs inputs = run->content.inputs;
    SimKeys keys = KEYS_NONE;
    for (uint32_t ticks; (ticks = inputs_take(&inputs, &keys));) {
        char line[FIELD_TEXT_SIZE];
        char *end = terms_write_set(line + g_snprintf(line, sizeof line, "%u ", ticks), key_terms,
                                    keys, ' ');
        *end++ = '\n';
        g_string_append_len(log, line, end - line);
    }
    size_t size = log->len;
    return blob_take(g_string_free(log, FALSE), size);
}
