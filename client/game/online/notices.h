/* The queue of things to tell the game. Zeroed, it is empty. */
#pragma once

#include "game/online/online.h"

#include <glib.h>

typedef struct {
    GQueue waiting;
    OnlineNotice *taken;
} Notices;

void notices_say(Notices *notices, NoticeKind kind, bool failed, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* `run` may be NULL. */
void notices_tell_verdict(Notices *notices, NoticeKind kind, Run *run, const Verdict *verdict);

const OnlineNotice *notices_next(Notices *notices);
void notices_clear(Notices *notices);
