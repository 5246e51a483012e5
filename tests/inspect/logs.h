/* Input logs from strings, for the tests of this folder. */
#pragma once

#include "inspect/clip.h"
#include "inspect/input_log.h"
#include "support/check.h"

/* A floor whose top is 20, with the body's left edge at 84. Keys may follow. */
#define ROOM                                                                                       \
    "course level:room\nsize 400 300\nstart 100 20\nbox solid 0 0 400 20\nbox goal 0 290 5 5\n"

/* The log is named "log". `expectations` may be NULL. */
Clip *logs_try(const char *text, Expectations *expectations, Error **error);
/* Fails the test if it does not read. */
Run *logs_read(const char *text);
/* Plays a run to its end. */
Moment logs_last_moment(const Run *run);
