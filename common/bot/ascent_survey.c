#include "bot/ascent_survey.h"

#include "base/array.h"
#include "base/macros.h"
#include "bot/ascent_prover.h"
#include "bot/leap.h"
#include "route/target.h"
#include "sim/random.h"

enum {
    SPOT_STEP = SIM_PX(24),
    ESCAPE_IDEAS = 3000,
    MAX_FOOTHOLDS = 24
};

typedef struct {
    Rules rules; /* with no tide */
    uint32_t sample;
    uint64_t random;
    AscentSurvey result;
} Surveyor;

/* Every form of every piece, in the order of the zones, as an array. */
static Placement *list_forms(const Rules *rules) {
    const TowerRules *tower = &rules->towers[MODE_ASCENT];
    Placement *forms = NULL;
    for (const PieceGroup *group = tower->pieces; group < tower->pieces + tower->zone_count;
         group++) {
        for (unsigned i = 0; i < group->count * PIECE_VARIANTS * 2U; i++) {
            Placement form = {.piece = &group->pieces[i / 2 / PIECE_VARIANTS],
                              .mirrored = i % 2,
                              .variant = i / 2 % PIECE_VARIANTS};
            if (form.variant == 0 ||
                form.piece->variants[form.variant] != form.piece->variants[0]) {
                arrput(forms, form);
            }
        }
    }
    return forms;
}

static SimCourse course_of(const Rules *rules, const Placement *stack, uint32_t count) {
    return (SimCourse){.rules = rules, .mode = MODE_ASCENT, .stack = stack, .stack_count = count};
}

static char *describe(Placement form) {
    return text_format("%s (variant %u%s)", form.piece->name, form.variant,
                       form.mirrored ? ", mirrored" : "");
}

static bool is_sampled(Surveyor *surveyor) {
    return random_next(&surveyor->random) % surveyor->sample == 0;
}

/* Proves the safe line of one piece, and on to the second ledge of the next if `joined`. */
static bool prove_line(Surveyor *surveyor, const Rules *rules, const Placement stack[2],
                       bool joined, const char *how) {
    SimCourse course = course_of(rules, stack, 2);
    uint32_t hops = stack[0].piece->safe_count + (joined ? 1U : 0U);
    Proof proof = ascent_prover_climb(&course, hops, UINT64_MAX, NULL);
    if (proof.verdict != PROOF_FOUND) {
        AUTO_FREE char *below = describe(stack[0]);
        AUTO_FREE char *above = describe(stack[1]);
        text_list_add(
            &surveyor->result.faults,
            "%s under %s: %sno leap with a window of %d ticks leads on from ledge %u of the %s",
            below, above, how, PROVER_WINDOW_TICKS, proof.from % PIECE_MAX_BOXES,
            proof.from < PIECE_MAX_BOXES ? "lower" : "upper");
    }
    return proof.verdict == PROOF_FOUND;
}

/* The moves, as a piece's `needs`, that an opener has shown by the time that a piece can come. */
static uint32_t taught_by(const Rules *rules, const TowerPiece *piece) {
    uint32_t taught = 0;
    for (const PieceGroup *group = rules->towers[MODE_ASCENT].pieces;; group++) {
        /* A tower has only one of a zone's openers. */
        uint32_t by_all = UINT32_MAX;
        for (unsigned i = 0; i < group->opener_count; i++) {
            by_all &= group->pieces[i].needs;
        }
        taught |= by_all;
        for (unsigned i = 0; i < group->count; i++) {
            if (&group->pieces[i] == piece) {
                return taught | (i < group->opener_count ? piece->needs : 0);
            }
        }
    }
}

/* In the search for traps the piece stands second, so that there is something to fall to. */
static uint32_t id_of(uint32_t index) {
    return PIECE_MAX_BOXES + index;
}

static bool is_blocked(const SimCourse *course, const Body *body) {
    for (uint32_t id = id_of(0); id < 3 * PIECE_MAX_BOXES; id++) {
        Placement placement = ascent_placement(course, id / PIECE_MAX_BOXES);
        if (placement_has(&placement, id % PIECE_MAX_BOXES)) {
            LevelBox box = sim_box(course, id);
            if (box.kind == BOX_SOLID &&
                outline_holds(outline_of(&box, sim_movement(course)), body->x, body->y)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_safe(const SimCourse *course, uint32_t id) {
    return id % PIECE_MAX_BOXES < ascent_placement(course, id / PIECE_MAX_BOXES).piece->safe_count;
}

/* True if some leaps lead from a floor to the safe line: to a higher part, if it is on that. */
static bool has_way_on(const Leaper *start, uint32_t floor, uint32_t taught, uint64_t *random) {
    const Placement placement = ascent_placement(start->course, 1);
    uint32_t safe_count = placement.piece->safe_count;
    uint32_t least = floor < id_of(safe_count) ? floor + 1 : 0;
    LeapHabits habits = {taught & NEEDS_KICK ? 30 : 0, 30, 20};
    Leaper footholds[MAX_FOOTHOLDS] = {*start};
    int32_t count = 1;
    for (int idea = 0; idea < ESCAPE_IDEAS; idea++) {
        Leaper leaper =
            footholds[random_chance(random, 50) ? 0 : random_between(random, 0, count - 1)];
        uint32_t index = (uint32_t)random_between(random, 0, (int32_t)safe_count);
        LeapInventor inventor = leap_inventor(&leaper, habits, random);
        Leap leap = leap_invent(&inventor, id_of(index < safe_count ? index : PIECE_MAX_BOXES));
        leap.notice_ticks = INT32_MAX;
        LeapOutcome outcome = leap_perform(&leaper, &leap);
        if (!(taught & NEEDS_KICK) && (outcome.events & 1U << EVENT_KICK)) {
            continue;
        }
        if (outcome.end != LEAP_FAILED && outcome.box >= least &&
            is_safe(start->course, outcome.box)) {
            return true;
        }
        footholds[count < MAX_FOOTHOLDS ? count++ : random_between(random, 1, count - 1)] = leaper;
    }
    return false;
}

/* Stands a runner all along one box of the second piece, until it finds a place with no way on. */
static void search_floor(Surveyor *surveyor, const SimCourse *course, uint32_t id,
                         uint32_t taught) {
    const Movement *movement = sim_movement(course);
    LevelBox box = sim_box(course, id);
    Outline floor = outline_of(&box, movement);
    int64_t last_x = MIN(floor.right - 1, surveyor->rules.view_width - movement->width);
    for (int64_t x = MAX(floor.left + 1, 0); box_is_floor(box.kind) && x < last_x + SPOT_STEP;
         x += SPOT_STEP) {
        Leaper leaper = {.course = course, .last_tick = SIM_MAX_TICKS};
        sim_start(&leaper.state, course);
        leaper.state.body = (Body){.x = MIN(x, last_x), .y = floor.top};
        if (!is_sampled(surveyor) || is_blocked(course, &leaper.state.body)) {
            continue;
        }
        surveyor->result.spots++;
        sim_advance(&leaper.state, course, KEYS_NONE, 1, NULL);
        if (!has_way_on(&leaper, id, taught, &surveyor->random)) {
            AUTO_FREE char *name = describe(course->stack[1]);
            text_list_add(&surveyor->result.faults,
                          "%s: no way was found on from box %u, at x = %d", name,
                          id % PIECE_MAX_BOXES, (int)(MIN(x, last_x) / SIM_UNITS_PER_PX));
            return;
        }
    }
}

/* True if its safe line holds. `plain` is any piece that can follow it. */
static bool survey_form(Surveyor *surveyor, Placement form, Placement plain) {
    uint32_t taught = taught_by(&surveyor->rules, form.piece);
    if ((form.piece->needs & ~taught) && form.variant == 0 && !form.mirrored) {
        text_list_add(&surveyor->result.faults, "%s needs a move that no opener has taught",
                      form.piece->name);
    }
    const Placement stack[] = {plain, form, plain};
    SimCourse course = course_of(&surveyor->rules, stack, COUNT_OF(stack));
    for (uint32_t index = 0; index < form.piece->box_count; index++) {
        if (placement_has(&form, index)) {
            search_floor(surveyor, &course, id_of(index), taught);
        }
    }
    Rules slow = surveyor->rules;
    slow.movements[MOVEMENT_ACROBAT].sprint_speed = slow.movements[MOVEMENT_ACROBAT].run_speed;
    return prove_line(surveyor, &surveyor->rules, stack + 1, false, "") &&
           prove_line(surveyor, &slow, stack + 1, false, "without momentum, ");
}

AscentSurvey ascent_survey(const Rules *rules, uint32_t sample) {
    Surveyor surveyor = {.rules = *rules, .sample = sample};
    surveyor.rules.towers[MODE_ASCENT].tide = NULL;
    AUTO_ARRAY Placement *forms = list_forms(rules);
    const Placement *end = forms + arrlenu(forms);
    /* The first zone's openers are the starts of towers, and follow nothing. */
    const PieceGroup *first_zone = rules->towers[MODE_ASCENT].pieces;
    const Placement *followers = forms;
    while (followers->piece != &first_zone->pieces[first_zone->opener_count]) {
        followers++;
    }
    for (const Placement *form = forms; form < end; form++) {
        surveyor.result.pieces += form == forms || form->piece != form[-1].piece;
        surveyor.result.forms++;
        bool holds = survey_form(&surveyor, *form, *followers);
        for (const Placement *next = followers; holds && next < end; next++) {
            if (is_sampled(&surveyor)) {
                surveyor.result.joins++;
                prove_line(&surveyor, &surveyor.rules, (Placement[]){*form, *next}, true, "");
            }
        }
    }
    return surveyor.result;
}
