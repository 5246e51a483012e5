/* Re-simulates a run and holds it to its checks and its claim. The inputs may come in pieces of any
 * size, so a long run need not hold up its thread. Freestanding. */
#pragma once

#include "replay/content.h"

typedef enum {
    VERIFY_OK,
    VERIFY_DESYNC, /* the state departs from the recording, after good_tick and by state.tick */
    VERIFY_FALSE_CLAIM, /* the state is as recorded, but the claimed result is not its result */
} VerifyFault;

typedef struct {
    const SimCourse *course;
    const RunContent *content;
    VerifyFault fault;  /* sticky: the state stays where it was found */
    uint32_t good_tick; /* the last check that held */
    SimState state;
} Verifier;

/* Borrows both arguments. Of the content it reads the checks and the claim. */
void verifier_start(Verifier *verifier, const SimCourse *course, const RunContent *content);
VerifyFault verifier_feed(Verifier *verifier, Inputs piece);
/* Call once all inputs are fed. */
VerifyFault verifier_finish(Verifier *verifier);

/* The check value of a state. */
uint16_t verifier_check_of(const SimState *state, const SimCourse *course);
