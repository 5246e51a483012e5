#include "inspect/state_values.h"

#include "base/array.h"
#include "base/number.h"
#include "inspect/fields.h"
#include "sim/names.h"

#include <glib.h>
#include <string.h>

/* Six hours of the best play stay well below these. */
#define MAX_Y SIM_PX(INT64_C(20000000))
#define MIN_Y SIM_PX(-1000)
enum {
    MAX_INDEX = 1000000,
    MAX_UNTIL = 2 * SIM_MAX_TICKS,
    MAX_SPEED = SIM_PX_PER_S(2000), /* a state is then held to its rules */
};

typedef enum {
    FOR_ALL,
    FOR_TIDE,
    FOR_EXTENDED
} Scope;

#define WHOLE(from, to) .type = FIELD_WHOLE, .least = (from), .most = (to)
#define LENGTH(from, to) .type = FIELD_DECIMAL, .per_second = 1, .least = (from), .most = (to)
#define SPEED                                                                                      \
    .type = FIELD_DECIMAL, .per_second = SIM_TICKS_PER_SECOND, .least = -MAX_SPEED,                \
    .most = MAX_SPEED
#define WORDS(kind, words) .type = (kind), .terms = TERMS(words), .most = INT64_MAX

/* What sim_hash() covers, but for what follows from it. Of two that say the same, the first is
 * written. */
#define MEMBERS(X)                                                                                 \
    X(tick, tick, FOR_ALL, WHOLE(0, SIM_MAX_TICKS - 1))                                            \
    X(platform, body.floor, FOR_ALL, WHOLE(0, MAX_INDEX))                                          \
    X(x, body.x, FOR_ALL, LENGTH(0, SIM_PX(LEVEL_MAX_SIDE_PX)))                                    \
    X(y, body.y, FOR_ALL, LENGTH(MIN_Y, MAX_Y))                                                    \
    X(vx, body.vx, FOR_ALL, SPEED)                                                                 \
    X(vy, body.vy, FOR_ALL, SPEED)                                                                 \
    X(keys, body.keys, FOR_ALL, WORDS(FIELD_SET, key_names))                                       \
    X(facing, body.facing_left, FOR_ALL, WORDS(FIELD_WORD, facing_names))                          \
    X(on_wall, body.on_wall, FOR_ALL, WHOLE(0, 1))                                                 \
    X(coyote_left, body.coyote_left, FOR_ALL, WHOLE(0, UINT8_MAX))                                 \
    X(buffer_left, body.buffer_left, FOR_ALL, WHOLE(0, UINT8_MAX))                                 \
    X(jumps_left, body.jumps_left, FOR_ALL, WHOLE(0, UINT8_MAX))                                   \
    X(air_jumped, body.air_jumped, FOR_ALL, WHOLE(0, 1))                                           \
    X(peak_y, peak_y, FOR_ALL, LENGTH(0, MAX_Y))                                                   \
    X(height_tick, height_tick, FOR_ALL, WHOLE(0, SIM_MAX_TICKS))                                  \
    X(tide_y, climb.tide_y, FOR_TIDE, LENGTH(MIN_Y, MAX_Y))                                        \
    X(combo, body.combo, FOR_EXTENDED, WHOLE(0, UINT16_MAX))                                       \
    X(combo_y, body.combo_y, FOR_EXTENDED, LENGTH(MIN_Y, MAX_Y))                                   \
    X(floor_kind, body.floor_kind, FOR_EXTENDED, WORDS(FIELD_WORD, sim_box_names))                 \
    X(thrown, body.thrown, FOR_EXTENDED, WHOLE(0, 1))                                              \
    X(in_updraft, body.in_updraft, FOR_EXTENDED, WHOLE(0, 1))                                      \
    X(wind, body.wind, FOR_EXTENDED, SPEED)                                                        \
    X(wall_side, body.wall_side, FOR_EXTENDED, WHOLE(-1, 1))                                       \
    X(kick_side, body.kick_side, FOR_EXTENDED, WHOLE(-1, 1))                                       \
    X(wall_speed, body.wall_speed, FOR_EXTENDED, SPEED)                                            \
    X(wall_until, body.wall_until, FOR_EXTENDED, WHOLE(0, MAX_UNTIL))                              \
    X(wall_speed_until, body.wall_speed_until, FOR_EXTENDED, WHOLE(0, MAX_UNTIL))                  \
    X(coast_until, body.coast_until, FOR_EXTENDED, WHOLE(0, MAX_UNTIL))                            \
    X(boost_until, body.boost_until, FOR_EXTENDED, WHOLE(0, MAX_UNTIL))                            \
    X(hurt_until, body.hurt_until, FOR_EXTENDED, WHOLE(0, MAX_UNTIL))

#define AS_NUMBER(name, ...) NAME_##name,
#define AS_WORD(name, ...) #name,
#define AS_ROW(name, member, scope, ...) {scope, __VA_ARGS__},
#define AS_GET(name, member, ...) state->member,
#define AS_SET(id, member, ...)                                                                    \
    case NAME_##id:                                                                                \
        state->member = (__typeof__(state->member))value.value;                                    \
        break;

/* `touched` is no member: it is given once for each box that the runner has changed. */
enum {
    MEMBERS(AS_NUMBER) NAME_touched
};
static const char *const names[] = {MEMBERS(AS_WORD) "touched"};

static const struct {
    Scope scope;
    FieldType type;
    Terms terms;
    int64_t per_second, least, most;
} forms[] = {MEMBERS(AS_ROW){FOR_ALL, WHOLE(0, MAX_INDEX)}};

static int64_t get_member(const SimState *state, int name) {
    return (const int64_t[]){MEMBERS(AS_GET)}[name];
}

static void set_member(SimState *state, StateValue value) {
    switch (value.name) { MEMBERS(AS_SET) }
}

static bool applies(int name, const SimCourse *course) {
    Scope scope = forms[name].scope;
    return scope == FOR_ALL || (scope == FOR_EXTENDED ? course->rules->extended
                                                      : !!course->rules->towers[course->mode].tide);
}

static char *write_value(char *out, int name, int64_t value) {
    switch (forms[name].type) {
    case FIELD_WORD:
        return g_stpcpy(out, forms[name].terms.names[value]);
    case FIELD_SET:
        return terms_write_set(out, forms[name].terms, (uint64_t)value, '+');
    case FIELD_DECIMAL: {
        char px[FIELD_TEXT_SIZE];
        field_format_px(px, value * forms[name].per_second);
        out = g_stpcpy(out, px);
        return text_ends_with(px, ".000") ? out - strlen(".000") : out;
    }
    default:
        return out + g_snprintf(out, STATE_VALUE_TEXT_SIZE / 2, "%" G_GINT64_FORMAT, value);
    }
}

const char *state_value_format(char text[STATE_VALUE_TEXT_SIZE], StateValue value) {
    char *end =
        write_value(g_stpcpy(g_stpcpy(text, names[value.name]), "="), value.name, value.value);
    *end = '\0';
    if (value.tick > 0) {
        g_snprintf(end, STATE_VALUE_TEXT_SIZE / 4, "@%u", value.tick);
    }
    return text;
}

/* A length or a speed goes to the nearest unit, which undoes the rounding of a trace. */
static bool parse_number(const char *text, StateValue *value, Error **error) {
    int name = value->name;
    bool whole = forms[name].type == FIELD_WHOLE;
    int64_t number = 0;
    if (field_parse_thousandths(text, &number) && (!whole || number % 1000 == 0)) {
        int64_t divisor = whole ? 1000 : 1000 * forms[name].per_second;
        number *= whole ? 1 : SIM_UNITS_PER_PX;
        value->value = (number + (number < 0 ? -divisor : divisor) / 2) / divisor;
        if (value->value >= forms[name].least && value->value <= forms[name].most) {
            return true;
        }
    }
    char least[STATE_VALUE_TEXT_SIZE];
    char most[STATE_VALUE_TEXT_SIZE];
    *write_value(least, name, forms[name].least) = '\0';
    *write_value(most, name, forms[name].most) = '\0';
    AUTO_FREE char *what = text_format("`%s` as a number from %s to %s, with %s decimals",
                                       names[name], least, most, whole ? "no" : "at most three");
    return terms_expected(what, text, error);
}

bool state_value_parse(const char *name, const char *text, StateValue *value, Error **error) {
    *value = (StateValue){0};
    if (!terms_parse((Terms)TERMS(names), name, &value->name, error)) {
        return false;
    }
    Field field = {.type = forms[value->name].type, .terms = forms[value->name].terms};
    if (!field_is_number(&field)) {
        return field_parse_words(&field, text, &value->value, error);
    }
    const char *at = value->name == NAME_touched ? strchr(text, '@') : NULL;
    uint64_t tick = 0;
    if (at && !number_parse(at + 1, 1, SIM_MAX_TICKS, &tick)) {
        return terms_expected("a tick from 1 on after the @", at + 1, error);
    }
    value->tick = (uint32_t)tick;
    AUTO_FREE char *number = g_strndup(text, at ? (size_t)(at - text) : strlen(text));
    return parse_number(number, value, error);
}

typedef struct {
    const SimCourse *course;
    const OwnPlatforms *own;
    SimState *state;
    bool given[COUNT_OF(names)];
    Error **error;
} StateBuilder;

static bool find_block(const StateBuilder *builder, uint32_t index, Block *block) {
    Layout layout = layout_start(builder->course, builder->own, builder->state->tick);
    return (layout_find(&layout, index, block) && block->top <= MAX_Y) ||
           error_set(builder->error, ERROR_MALFORMED,
                     "expected a number that `course` lists, and there is no %s %u",
                     layout_noun(builder->course), index);
}

/* The body stands on `platform`, is in the air at `y`, or else is where the course starts. */
static bool place_body(const StateBuilder *builder) {
    Body *body = &builder->state->body;
    const Movement *movement = sim_movement(builder->course);
    body->on_ground = builder->given[NAME_platform] || (body->on_ground && !builder->given[NAME_y]);
    if (body->on_ground) {
        Block floor;
        if (!find_block(builder, body->floor, &floor)) {
            return false;
        }
        if (!builder->given[NAME_x] && (builder->given[NAME_platform] || builder->own->count > 0)) {
            body->x = floor.left + floor.shift + (floor.width - movement->width) / 2;
        }
        body->y = floor.top;
        body->floor_kind = layout_has_boxes(builder->course) ? (uint8_t)floor.kind : 0;
        body->vy = body->coyote_left = 0;
        if (!floor.is_floor) {
            return error_set(builder->error, ERROR_MALFORMED,
                             "expected a box to stand on, found box %u: %s", floor.index,
                             sim_box_names[floor.kind]);
        }
    }
    if (body->on_ground || body->coyote_left > 0) {
        body->jumps_left = movement->jumps;
    } else {
        body->jumps_left = builder->given[NAME_jumps_left] ? MIN(body->jumps_left, movement->jumps)
                                                           : movement->jumps - 1;
    }
    return true;
}

static bool touch_platform(Climb *climb, uint32_t index, uint32_t tick) {
    Platform *platform = &climb->window[index % CLIMB_WINDOW];
    if (index < climb->first || index >= climb->end || platform->kind != PLATFORM_CRUMBLING) {
        return false;
    }
    platform->touched_tick = tick;
    return tick > 0;
}

static bool touch_box(SimState *state, const Rules *rules, const Block *box, uint32_t tick) {
    LevelProgress *progress = &state->progress;
    Wear *wear = &state->wear;
    if (box->kind <= BOX_KEY && !level_progress_has(progress, box->index)) {
        progress->taken[box->index / 64] |= UINT64_C(1) << (box->index % 64);
        progress->has_key |= box->kind == BOX_KEY;
        progress->coins += box->kind == BOX_COIN;
        state->score = progress->coins * rules->coin_score;
    } else if (box->kind == BOX_CHECKPOINT) {
        progress->checkpoint = box->index + 1;
    } else if ((box->kind == BOX_CRUMBLING || box->kind == BOX_ORB) &&
               (wear->count == 0 || wear->marks[(wear->count - 1) % WEAR_MAX_BOXES].tick <= tick)) {
        wear->marks[wear->count++ % WEAR_MAX_BOXES] = (WearMark){box->index, tick};
    } else {
        return false;
    }
    return true;
}

static bool touch(const StateBuilder *builder, StateValue value) {
    SimState *state = builder->state;
    uint32_t index = (uint32_t)value.value;
    uint32_t tick = value.tick > 0 ? value.tick : state->tick;
    Block box;
    bool has_boxes = layout_has_boxes(builder->course);
    if (has_boxes && !find_block(builder, index, &box)) {
        return false;
    }
    char text[STATE_VALUE_TEXT_SIZE];
    return (tick <= state->tick && (has_boxes ? touch_box(state, builder->course->rules, &box, tick)
                                              : touch_platform(&state->climb, index, tick))) ||
           terms_expected(has_boxes
                              ? "a new pick-up, a checkpoint, a crumbling box or an orb, in "
                                "the order of their ticks and by the state's own"
                              : "a crumbling platform in view, from tick 1 to the state's own",
                          state_value_format(text, value), builder->error);
}

/* Nothing that was given may be overruled in silence. */
static bool check_kept(const StateBuilder *builder, StateValue value) {
    StateValue kept = {.name = value.name, .value = get_member(builder->state, value.name)};
    char text[2][STATE_VALUE_TEXT_SIZE];
    return kept.value == value.value ||
           error_set(builder->error, ERROR_MALFORMED,
                     "expected %s, which follows from the rest of the state, found %s",
                     state_value_format(text[0], kept), state_value_format(text[1], value));
}

/* The invariants allow for a lift round a corner on top of any speed, which a state must leave room
 * for: the simulation's searches reach no further. */
static bool check_speeds(const Body *body, const SimCourse *course, Error **error) {
    const Movement *movement = sim_movement(course);
    const BoxRules *boxes = &course->rules->boxes;
    int32_t run = MAX(movement->sprint_speed, boxes->boost_speed);
    return !course->rules->extended ||
           (ABS(body->vx) <= run && ABS(body->wall_speed) <= run &&
            ABS(body->wind) <= boxes->wind_speed &&
            body->vy <= movement->top_speed.rise - movement->corner_slack) ||
           error_set(error, ERROR_MALFORMED, "expected speeds that play can reach, in px/s");
}

static bool is_in_wind(const StateBuilder *builder, Heading heading) {
    const Body *body = &builder->state->body;
    const Movement *size = sim_movement(builder->course);
    Layout layout = layout_start(builder->course, builder->own, builder->state->tick);
    layout.index = builder->course->level ? 0 : ascent_piece_at(body->y) * PIECE_MAX_BOXES;
    for (Block box; layout_next(&layout, &box) &&
                    (builder->course->level || box.base < body->y + SIM_PX(PIECE_HEIGHT_PX));) {
        if (box.kind == BOX_WIND && strcmp(box.heading, sim_heading_names[heading]) == 0 &&
            body->x < box.left + box.width && body->x + size->width > box.left &&
            body->y < box.top && body->y + size->height > box.top - box.thickness) {
            return true;
        }
    }
    return false;
}

/* The simulation notices a wind or the pit as the body crosses its edge, and might never put right
 * a state that is wrong about either. */
static bool check_surroundings(const StateBuilder *builder) {
    const Body *body = &builder->state->body;
    if (builder->course->level && body->y + sim_movement(builder->course)->height < 0) {
        return error_set(builder->error, ERROR_MALFORMED, "expected a body above the pit");
    }
    if (builder->course->level && body->y > SIM_PX(RESUME_MAX_LEVEL_Y_PX)) {
        return error_set(builder->error, ERROR_MALFORMED, "expected a `y` of at most %d in a level",
                         RESUME_MAX_LEVEL_Y_PX);
    }
    return ((!body->in_updraft || is_in_wind(builder, HEADING_UP)) &&
            (body->wind == 0 ||
             is_in_wind(builder, body->wind > 0 ? HEADING_RIGHT : HEADING_LEFT))) ||
           error_set(builder->error, ERROR_MALFORMED,
                     "expected `wind` and `in_updraft` only inside such a wind");
}

bool state_values_apply(const StateValue *values, const SimCourse *course, const OwnPlatforms *own,
                        SimState *state, Error **error) {
    StateBuilder builder = {course, own, state, .error = error};
    sim_start(state, course);
    for (size_t i = 0; i < arrlenu(values); i++) {
        if (!applies(values[i].name, course)) {
            return error_set(error, ERROR_MALFORMED, "expected no `%s`, as this course has none",
                             names[values[i].name]);
        }
        builder.given[values[i].name] = true;
        set_member(state, values[i]);
    }
    if (!check_speeds(&state->body, course, error) || !place_body(&builder) ||
        !check_surroundings(&builder)) {
        return false;
    }
    state->peak_y = MAX(state->peak_y, state->body.y);
    state->height_tick =
        builder.given[NAME_height_tick] ? MIN(state->height_tick, state->tick) : state->tick;
    if (course->rules->extended && !builder.given[NAME_combo_y]) {
        state->body.combo_y = state->body.y;
    }
    resume_state(state, course, own);
    for (size_t i = 0; i < arrlenu(values); i++) {
        if (!(values[i].name == NAME_touched ? touch : check_kept)(&builder, values[i])) {
            return false;
        }
    }
    return invariants_check_state(course, state, error);
}

static void add_touched(StateValue **values, uint32_t index, uint32_t tick) {
    arrput(*values, ((StateValue){NAME_touched, index, tick}));
}

static void list_touched(StateValue **values, const SimState *state, const SimCourse *course) {
    for (uint32_t id = 0; course->level && id < course->level->pickup_count; id++) {
        if (level_progress_has(&state->progress, id)) {
            add_touched(values, id, 0);
        }
    }
    if (course->level && state->progress.checkpoint > 0) {
        add_touched(values, state->progress.checkpoint - 1, 0);
    }
    for (uint32_t back = MIN(state->wear.count, WEAR_MAX_BOXES); back > 0; back--) {
        WearMark mark = state->wear.marks[(state->wear.count - back) % WEAR_MAX_BOXES];
        if (state->tick - mark.tick < course->rules->regrow_ticks) {
            add_touched(values, mark.box, mark.tick);
        }
    }
    if (!layout_has_boxes(course)) {
        for (uint32_t id = state->climb.first; id < state->climb.end; id++) {
            if (climb_platform(&state->climb, id)->touched_tick > 0) {
                add_touched(values, id, climb_platform(&state->climb, id)->touched_tick);
            }
        }
    }
}

StateValue *state_values_without(const StateValue *values, size_t from, size_t count) {
    StateValue *rest = NULL;
    for (size_t i = 0; i < arrlenu(values); i++) {
        if (i < from || i >= from + count) {
            arrput(rest, values[i]);
        }
    }
    return rest;
}

StateValue *state_values_of(const SimState *state, const SimCourse *course,
                            const OwnPlatforms *own) {
    StateValue *values = NULL;
    for (int name = 0; name < NAME_touched; name++) {
        if (applies(name, course) && (name != NAME_platform || state->body.on_ground)) {
            arrput(values, ((StateValue){.name = name, .value = get_member(state, name)}));
        }
    }
    size_t members = arrlenu(values);
    list_touched(&values, state, course);
    for (size_t i = members; i-- > 0;) {
        AUTO_ARRAY StateValue *fewer = state_values_without(values, i, 1);
        SimState made;
        if (state_values_apply(fewer, course, own, &made, NULL) &&
            sim_hash(&made, course) == sim_hash(state, course)) {
            arrfree(values);
            values = TAKE(fewer);
        }
    }
    return values;
}
