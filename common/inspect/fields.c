#include "inspect/fields.h"

#include "base/hex.h"
#include "inspect/layout.h"
#include "sim/names.h"

#include <glib.h>
#include <string.h>

const char *const key_names[] = {"left", "right", "jump"};
const char *const facing_names[] = {"right", "left"};

/* Halves round away from zero, so that a speed prints the same digits up and down. */
static int64_t thousandths(int64_t units) {
    int64_t half = units < 0 ? -SIM_UNITS_PER_PX / 2 : SIM_UNITS_PER_PX / 2;
    return (units * 1000 + half) / SIM_UNITS_PER_PX;
}

static int64_t per_second(int64_t speed) {
    return thousandths(speed * SIM_TICKS_PER_SECOND);
}

static bool has_tide(const Moment *moment) {
    return !moment->course->level && moment->state.climb.tide_y != SIM_NO_TIDE;
}

#define GETTER(name, value)                                                                        \
    static int64_t get_##name(const Moment *m) {                                                   \
        return value;                                                                              \
    }

GETTER(tick, m->state.tick)
GETTER(x, thousandths(m->state.body.x))
GETTER(y, thousandths(m->state.body.y))
GETTER(vx, per_second(m->state.body.vx))
GETTER(vy, per_second(m->state.body.vy))
GETTER(on_ground, m->state.body.on_ground)
GETTER(on_wall, m->state.body.on_wall)
GETTER(jumps_left, m->state.body.jumps_left)
GETTER(pose, sim_pose(&m->state, m->course))
GETTER(camera_y, thousandths(sim_camera(&m->state, m->course).y))
GETTER(height, m->state.height_px)
GETTER(score, m->state.score)
GETTER(keys, m->keys)
GETTER(events, m->events.happened)
GETTER(platform, m->state.body.on_ground ? m->state.body.floor : FIELD_ABSENT)
GETTER(tide_y, has_tide(m) ? thousandths(m->state.climb.tide_y) : FIELD_ABSENT)
GETTER(end, m->state.end)
GETTER(hash, (int64_t)sim_hash(&m->state, m->course))
GETTER(combo, m->course->rules->extended ? m->state.body.combo : FIELD_ABSENT)
GETTER(facing, m->state.body.facing_left)
GETTER(coyote_left, m->state.body.coyote_left)
GETTER(buffer_left, m->state.body.buffer_left)
GETTER(camera_x, thousandths(sim_camera(&m->state, m->course).x))
GETTER(coins, m->course->level ? m->state.progress.coins : FIELD_ABSENT)
GETTER(has_key, m->course->level ? m->state.progress.has_key : FIELD_ABSENT)
GETTER(broken, m->broken)
GETTER(height_tick, m->state.height_tick)

#define FIELD(id, kind, text) .name = #id, .get = get_##id, .type = FIELD_##kind, .meaning = text

const Field fields[] = {
    {FIELD(tick, WHOLE, "sixtieths of a second since the start")},
    {FIELD(x, DECIMAL, "the body's left edge, in px")},
    {FIELD(y, DECIMAL, "its feet, in px")},
    {FIELD(vx, DECIMAL, "its speed to the right, in px/s")},
    {FIELD(vy, DECIMAL, "its speed upwards, in px/s")},
    {FIELD(on_ground, WHOLE, "1 while it stands")},
    {FIELD(on_wall, WHOLE, "1 while a wall stops it")},
    {FIELD(jumps_left, WHOLE, "jumps that it can make before it lands")},
    {FIELD(pose, WORD, "how it is drawn"), .terms = TERMS(sim_pose_names)},
    {FIELD(camera_y, DECIMAL, "the view's centre, in px")},
    {FIELD(height, WHOLE, "the greatest height of the feet so far, in px")},
    {FIELD(score, WHOLE, "points for coins")},
    {FIELD(keys, SET, "held on this tick"), .terms = TERMS(key_names)},
    {FIELD(events, SET, "what happened on this tick"), .terms = TERMS(sim_event_names)},
    {FIELD(platform, WHOLE, "the platform or box that it stands on")},
    {FIELD(tide_y, DECIMAL, "the tide's surface, in px")},
    {FIELD(end, WORD, "how the run ends if this is its last tick"), .terms = TERMS(sim_end_names)},
    {FIELD(hash, HEX, "of the whole state")},
    {FIELD(combo, WHOLE, "landings and wall kicks in a row, each higher than the last")},
    {FIELD(facing, WORD, "the last direction held"), .terms = TERMS(facing_names),
     .on_request = true},
    {FIELD(coyote_left, WHOLE, "ticks until the ground jump is lost"), .on_request = true},
    {FIELD(buffer_left, WHOLE, "ticks until an early press is forgotten"), .on_request = true},
    {FIELD(camera_x, DECIMAL, "the view's centre, in px"), .on_request = true},
    {FIELD(coins, WHOLE, "taken so far in a level"), .on_request = true},
    {FIELD(has_key, WHOLE, "1 once a level's doors are open"), .on_request = true},
    {FIELD(broken, WORD, "the invariant that this tick breaks"), .terms = TERMS(invariant_names),
     .on_request = true},
    {FIELD(height_tick, WHOLE, "when the height was first reached"), .on_request = true},
};

const Field *field_find(const char *name) {
    for (const Field *field = fields; field < fields + FIELD_COUNT; field++) {
        if (g_ascii_strcasecmp(name, field->name) == 0) {
            return field;
        }
    }
    return NULL;
}

const Field *field_parse(const char *name, Error **error) {
    const Field *field = field_find(name);
    if (!field) {
        const char *names[FIELD_COUNT];
        for (size_t i = 0; i < FIELD_COUNT; i++) {
            names[i] = fields[i].name;
        }
        AUTO_FREE char *list = terms_list((Terms)TERMS(names));
        AUTO_FREE char *what = text_format("a field (%s)", list);
        terms_expected(what, name, error);
    }
    return field;
}

bool fields_need_invariants(FieldSet set) {
    return set & field_bit(field_find("broken"));
}

bool field_parse_thousandths(const char *text, int64_t *value) {
    enum {
        MAX_DIGITS = 12
    };
    const char *digits = text + (*text == '-' || *text == '+');
    size_t whole = strspn(digits, "0123456789");
    const char *fraction = digits + whole + (digits[whole] == '.');
    size_t decimals = strspn(fraction, "0123456789");
    if (whole + decimals == 0 || whole > MAX_DIGITS || decimals > 3 || fraction[decimals]) {
        return false;
    }
    int64_t size = 0;
    for (size_t i = 0; i < whole + 3; i++) {
        int digit = i < whole ? digits[i] : i - whole < decimals ? fraction[i - whole] : '0';
        size = size * 10 + digit - '0';
    }
    *value = *text == '-' ? -size : size;
    return true;
}

bool field_parse_words(const Field *field, const char *text, int64_t *value, Error **error) {
    bool is_set = field->type == FIELD_SET;
    *value = 0;
    if (is_set && g_ascii_strcasecmp(text, "none") == 0) {
        return true;
    }
    g_auto(GStrv) words = g_strsplit(text, "+", is_set ? -1 : 1);
    char **word = words;
    do {
        int index = 0;
        if (!terms_parse(field->terms, *word ? *word : "", &index, error)) {
            return false;
        }
        *value |= is_set ? INT64_C(1) << index : index;
    } while (*++word);
    return true;
}

/* A six-hour trace holds twenty million numbers, and printf would be most of its time. */
char *field_write_number(char *out, int64_t value, int decimals) {
    char digits[24];
    int count = 0;
    for (uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value; rest || count <= decimals;
         rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    if (value < 0) {
        *out++ = '-';
    }
    while (count > 0) {
        if (count == decimals) {
            *out++ = '.';
        }
        *out++ = digits[--count];
    }
    return out;
}

/* "land:3+coin:0": each with its platform or box. */
static char *write_events(char *out, const SimEvents *events) {
    for (SimEvent event = 0; event < EVENT_COUNT; event++) {
        if (sim_happened(events, event)) {
            out = g_stpcpy(out, sim_event_names[event]);
            if (events->subjects[event] != SIM_NO_SUBJECT) {
                *out++ = ':';
                out = field_write_number(out, events->subjects[event], 0);
            }
            *out++ = '+';
        }
    }
    return out - 1;
}

char *field_write(char *out, const Field *field, const Moment *moment) {
    int64_t value = field->get(moment);
    switch (field->type) {
    case FIELD_WORD:
        return g_stpcpy(out, field->terms.names[value]);
    case FIELD_SET:
        return field->get == get_events && value != 0
                   ? write_events(out, &moment->events)
                   : terms_write_set(out, field->terms, (uint64_t)value, '+');
    case FIELD_HEX:
        hex_format(out, (const uint8_t *)&(guint64){GUINT64_TO_BE(value)}, sizeof value);
        return out + 2 * sizeof value;
    default:
        return value == FIELD_ABSENT
                   ? out
                   : field_write_number(out, value, field->type == FIELD_DECIMAL ? 3 : 0);
    }
}

const char *field_format_px(char text[FIELD_TEXT_SIZE], int64_t units) {
    *field_write_number(text, thousandths(units), 3) = '\0';
    return text;
}

const char *field_subject_kind(const Moment *moment, uint32_t subject) {
    if (layout_has_boxes(moment->course)) {
        return sim_box_names[sim_box(moment->course, subject).kind];
    }
    const Climb *climb = &moment->state.climb;
    return climb->end - subject <= CLIMB_WINDOW
               ? sim_platform_names[climb_platform(climb, subject)->kind]
               : NULL;
}
