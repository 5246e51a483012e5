/* Checks ascent's pieces themselves, whatever the seed. Any thread.
 *
 * For each form of each piece, mirrored and varied, it shows that:
 * - its safe line needs only moves that an opener has taught, and holds with or without momentum;
 * - its safe line leads on into every form of every piece that can follow;
 * - from all along each of its floors a way leads on up, with no kick until that is taught. */
#pragma once

#include "base/text.h"
#include "sim/rules.h"

typedef struct {
    uint32_t pieces, forms, joins, spots; /* that were tried */
    TextList faults;                      /* a sentence for each; the caller clears it */
} AscentSurvey;

/* Tries one in every `sample` of the joins and of the spots to stand on: 1 for all. */
AscentSurvey ascent_survey(const Rules *rules, uint32_t sample);
