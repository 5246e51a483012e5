#include "inspect/expectations.h"

#include "base/array.h"
#include "inspect/clip.h"

#include <string.h>

typedef enum {
    WHEN_HERE = -1,
    WHEN_ALWAYS,
    WHEN_NEVER,
    WHEN_EVENTUALLY,
} When;

static const char *const when_names[] = {"always", "never", "eventually"};

/* It keeps only the condition's text, as a parsed one takes twenty times the memory. */
typedef struct {
    When when;
    uint32_t tick;
    unsigned line;
    char *text;
} Expectation;

struct Expectations {
    Expectation *here, *whole_run; /* arrays */
    FieldSet reads;
};

typedef struct {
    const Expectation *expectation; /* NULL if all are met */
    uint32_t tick;
} Unmet;

Expectations *expectations_new(void) {
    return memory_new(Expectations, 1);
}

bool expectations_add(Expectations *expectations, const char *text, uint32_t tick, unsigned line,
                      Error **error) {
    size_t length = strcspn(text, " \t(");
    AUTO_FREE char *first_word = text_format("%.*s", (int)length, text);
    When when = terms_find((Terms)TERMS(when_names), first_word);
    Expectation **list = when == WHEN_HERE ? &expectations->here : &expectations->whole_run;
    unsigned limit = when == WHEN_HERE ? EXPECTATIONS_MAX : EXPECTATIONS_MAX_WHOLE_RUN;
    if (arrlenu(*list) == limit) {
        return error_set(error, ERROR_TOO_LARGE, "expected at most %u expectations of this kind",
                         limit);
    }
    AUTO(Condition) condition = condition_parse(when == WHEN_HERE ? text : text + length, error);
    if (!condition) {
        return false;
    }
    Expectation expectation = {when, tick, line, text_copy(condition_text(condition))};
    arrput(*list, expectation);
    expectations->reads |= condition_fields(condition);
    return true;
}

static Unmet first_unmet_here(const Expectation *list, Moments moments) {
    for (size_t i = 0; i < arrlenu(list); i++) {
        moments_seek(&moments, list[i].tick);
        AUTO(Condition) condition = condition_parse(list[i].text, NULL);
        if (!condition_holds(condition, &moments.now)) {
            return (Unmet){&list[i], moments.now.state.tick};
        }
    }
    return (Unmet){0};
}

/* Of two on one tick, the one from the earlier line. */
static Unmet earlier(Unmet a, Unmet b) {
    bool b_first = a.expectation && b.expectation &&
                   (a.tick == b.tick ? b.expectation->line < a.expectation->line : b.tick < a.tick);
    return b_first || !a.expectation ? b : a;
}

static Unmet first_unmet_in_whole_run(const Expectation *list, Moments moments) {
    Condition *open[EXPECTATIONS_MAX_WHOLE_RUN]; /* NULL once an `eventually` is met */
    size_t count = arrlenu(list);
    FieldSet wanted = 0;
    for (size_t i = 0; i < count; i++) {
        open[i] = condition_parse(list[i].text, NULL);
        wanted |= condition_fields(open[i]);
    }
    AUTO_FREE FieldBatch *batch = field_batch_new(wanted);
    Unmet unmet = {0};
    TickSet ticks = 0;
    for (uint32_t start = moments.now.state.tick;
         count > 0 && !unmet.expectation && (ticks = field_batch_fill(batch, &moments));
         start += FIELD_BATCH_TICKS) {
        for (size_t i = 0; i < count; i++) {
            TickSet holds = open[i] ? condition_holds_in(open[i], batch) : 0;
            TickSet deciding = ticks & (list[i].when == WHEN_ALWAYS ? ~holds : holds);
            if (deciding && list[i].when == WHEN_EVENTUALLY) {
                RELEASE(open[i], condition_free);
            } else if (deciding) {
                uint32_t tick = start + (uint32_t)__builtin_ctzll(deciding);
                unmet = earlier(unmet, (Unmet){&list[i], tick});
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (open[i] && list[i].when == WHEN_EVENTUALLY && !unmet.expectation) {
            unmet = (Unmet){&list[i], moments.now.state.tick};
        }
        RELEASE(open[i], condition_free);
    }
    return unmet;
}

bool expectations_check_clip(const Expectations *expectations, const Clip *clip, const char *name,
                             Error **error) {
    if (!expectations->here && !expectations->whole_run) {
        return true;
    }
    Moments moments;
    clip_moments(clip, &moments, fields_need_invariants(expectations->reads));
    Unmet unmet = earlier(first_unmet_here(expectations->here, moments),
                          first_unmet_in_whole_run(expectations->whole_run, moments));
    if (!unmet.expectation) {
        return true;
    }
    When when = unmet.expectation->when;
    AUTO(Condition) condition = condition_parse(unmet.expectation->text, NULL);
    AUTO_FREE char *values = condition_describe(condition, moments_seek(&moments, unmet.tick));
    return error_set(error, ERROR_UNMET, "%s:%u: expected %s%s%s, but %s tick %u %s", name,
                     unmet.expectation->line, when == WHEN_HERE ? "" : when_names[when],
                     when == WHEN_HERE ? "" : " ", unmet.expectation->text,
                     when == WHEN_EVENTUALLY ? "the run ends without it, at" : "at", unmet.tick,
                     values);
}

bool expectations_check(const Expectations *expectations, const Run *run, const char *name,
                        Error **error) {
    AUTO(Clip) clip = clip_of_run((Run *)run); /* which only counts a reference */
    return expectations_check_clip(expectations, clip, name, error);
}

static void free_list(Expectation *list) {
    for (size_t i = 0; i < arrlenu(list); i++) {
        free(list[i].text);
    }
    arrfree(list);
}

void expectations_free(Expectations *expectations) {
    free_list(expectations->here);
    free_list(expectations->whole_run);
    free(expectations);
}
