#include "inspect/input_log.h"

#include "base/array.h"
#include "inspect/clip.h"
#include "sim/names.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum {
    LINE_WIDTH = 100
};

/* `lowered_px` turns the heights of a piece into those of its tower. */
static void write_boxes(GString *log, const LevelBox *boxes, uint32_t count, int32_t lowered_px) {
    for (const LevelBox *box = boxes; box < boxes + count; box++) {
        g_string_append_printf(log, "box %s %d %d %d %d", sim_box_names[box->kind], box->x_px,
                               box->y_px - lowered_px, box->width_px, box->height_px);
        if (box_has_heading(box->kind)) {
            g_string_append_printf(log, " %s", sim_heading_names[box->heading]);
        }
        g_string_append_printf(log, box->kind == BOX_MOVING ? " %d\n" : "\n", box->travel_px);
    }
}

static void write_level(GString *log, const Course *course) {
    const LevelPlan *plan = &course->sim.level->plan;
    g_string_append_printf(log, "size %d %d\nmovement %s\npit %s\nstart %d %d\n", plan->width_px,
                           plan->height_px, sim_movement_names[plan->movement],
                           sim_pit_names[plan->pit], plan->start_x_px, plan->start_y_px);
    write_boxes(log, plan->boxes, plan->box_count, 0);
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

static void write_platform(GString *log, const Platform *platform) {
    g_string_append_printf(log, "platform %s %d %d %d", sim_platform_names[platform->kind],
                           platform->x / SIM_UNITS_PER_PX, (int)(platform->top / SIM_UNITS_PER_PX),
                           platform->width / SIM_UNITS_PER_PX);
    g_string_append_printf(log, platform->kind == PLATFORM_MOVING ? " %d %d\n" : "\n",
                           platform->drift / SIM_PX_PER_S(1), platform->phase);
}

static void write_setup(GString *log, const ClipSetup *setup) {
    for (uint32_t i = 0; i < setup->own.count; i++) {
        write_platform(log, &setup->own.platforms[i]);
    }
    write_boxes(log, setup->boxes, setup->box_count, PIECE_ENTRY_PX);
    for (size_t i = 0; i < arrlenu(setup->values);) {
        size_t line_end = log->len + LINE_WIDTH;
        char text[STATE_VALUE_TEXT_SIZE];
        g_string_append(log, "state");
        for (; i < arrlenu(setup->values) &&
               log->len + strlen(state_value_format(text, setup->values[i])) < line_end;
             i++) {
            g_string_append_printf(log, " %s", text);
        }
        g_string_append_c(log, '\n');
    }
}

static Blob *write_log(const Course *course, const ClipSetup *setup, Inputs inputs) {
    GString *log = g_string_new(NULL);
    write_course(log, course);
    write_setup(log, setup);
    SimKeys keys = KEYS_NONE;
    for (uint32_t ticks; (ticks = inputs_take(&inputs, &keys));) {
        char line[FIELD_TEXT_SIZE];
        char *end = terms_write_set(line + g_snprintf(line, sizeof line, "%u ", ticks),
                                    (Terms)TERMS(key_names), keys, ' ');
        *end++ = '\n';
        g_string_append_len(log, line, end - line);
    }
    size_t size = log->len;
    return blob_take(g_string_free(log, FALSE), size);
}

Blob *input_log_write(const Run *run) {
    return write_log(run->course, &(ClipSetup){0}, run->content.inputs);
}

Blob *input_log_write_clip(const Clip *clip) {
    return write_log(clip->course, &clip->setup, clip->inputs);
}
