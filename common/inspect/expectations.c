#include "inspect/expectations.h"

#include <glib.h>
#include <string.h>

typedef enum {
    WHEN_HERE = -1,
    WHEN_ALWAYS,
    WHEN_NEVER,
    WHEN_EVENTUALLY,
} When;

static const char *const when_names[] = {"always", "never", "eventually"};

typedef struct {
    When when;
    uint32_t tick;
    unsigned line;
    Condition *condition;
} Expectation;

struct Expectations {
    GArray *here, *whole_run;
    bool need_invariants;
};

static void clear_expectation(void *expectation) {
    condition_free(((Expectation *)expectation)->condition);
}

static GArray *new_list(void) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Expectation));
    g_array_set_clear_func(list, clear_expectation);
    return list;
}

Expectations *expectations_new(void) {
    Expectations *expectations = g_new0(Expectations, 1);
    expectations->here = new_list();
    expectations->whole_run = new_list();
    return expectations;
}

bool expectations_add(Expectations *expectations, const char *text, uint32_t tick, unsigned line,
                      Error **error) {
    size_t length = strcspn(text, " \t(");
    AUTO_FREE char *first_word = g_strndup(text, length);
    When when = terms_find((Terms)TERMS(when_names), first_word);
    GArray *list = when == WHEN_HERE ? expectations->here : expectations->whole_run;
    guint limit = when == WHEN_HERE ? EXPECTATIONS_MAX : EXPECTATIONS_MAX_WHOLE_RUN;
    if (list->len == limit) {
        return error_set(error, ERROR_TOO_LARGE, "expected at most %u expectations of this kind",
                         limit);
    }
    Condition *condition = condition_parse(when == WHEN_HERE ? text : text + length, error);
    if (!condition) {
        return false;
    }
    Expectation expectation = {when, tick, line, condition};
    g_array_append_val(list, expectation);
    expectations->need_invariants |= condition_needs_invariants(condition);
    return true;
}

static bool fail(const Expectation *expectation, const Moment *moment, const char *name,
                 Error **error) {
    When when = expectation->when;
    AUTO_FREE char *values = condition_describe(expectation->condition, moment);
    return error_set(error, ERROR_UNMET, "%s:%u: expected %s%s%s, but %s tick %u %s", name,
                     expectation->line, when == WHEN_HERE ? "" : when_names[when],
                     when == WHEN_HERE ? "" : " ", condition_text(expectation->condition),
                     when == WHEN_EVENTUALLY ? "the run ends without it, at" : "at",
                     moment->state.tick, values);
}

/* The first that this moment disproves, or NULL. `next` counts those that are behind it. */
static const Expectation *unmet_here(const GArray *list, guint *next, const Moment *moment) {
    for (; *next < list->len; ++*next) {
        const Expectation *expectation = &g_array_index(list, Expectation, *next);
        if (expectation->tick > moment->state.tick) {
            break;
        }
        if (!condition_holds(expectation->condition, moment)) {
            return expectation;
        }
    }
    return NULL;
}

static const Expectation *unmet_in_whole_run(const GArray *list, bool *seen, const Moment *moment,
                                             bool last) {
    for (guint i = 0; i < list->len; i++) {
        const Expectation *expectation = &g_array_index(list, Expectation, i);
        bool holds = condition_holds(expectation->condition, moment);
        seen[i] |= holds;
        if (expectation->when == WHEN_EVENTUALLY ? last && !seen[i]
                                                 : holds != (expectation->when == WHEN_ALWAYS)) {
            return expectation;
        }
    }
    return NULL;
}

bool expectations_check(const Expectations *expectations, const Run *run, const char *name,
                        Error **error) {
    if (expectations->here->len + expectations->whole_run->len == 0) {
        return true;
    }
    bool seen[EXPECTATIONS_MAX_WHOLE_RUN] = {false};
    guint next = 0;
    Moments moments;
    moments_start(&moments, run, expectations->need_invariants);
    for (const Moment *moment; (moment = moments_next(&moments));) {
        bool last = moment->state.tick == run->content.claim.ticks;
        const Expectation *unmet = unmet_here(expectations->here, &next, moment);
        if (unmet || (unmet = unmet_in_whole_run(expectations->whole_run, seen, moment, last))) {
            return fail(unmet, moment, name, error);
        }
    }
    return true;
}

void expectations_free(Expectations *expectations) {
    g_array_unref(expectations->here);
    g_array_unref(expectations->whole_run);
    g_free(expectations);
}
