/* The queue of things that the profile and the online side have to tell the screens. */
#pragma once

#include "proto/message.h"

typedef enum {
    NOTICE_CONNECTED,      /* on each login */
    NOTICE_SERVER_CHANGED, /* its settings have: `text` is its new message of the day, or "" */
    NOTICE_NOT_INVITED, /* by a private server; `failed` if a code was shown, and `text` says why */
    NOTICE_NAMED,       /* `text` is "" if the name asked for was given, or says why not */
    NOTICE_NAME_LOST,   /* the saved name is of a player whom this device no longer is */
    NOTICE_VERDICT,     /* `verdict` on `run`. One of VERDICT_RETRY is followed by another */
    NOTICE_DAILY_VERDICT, /* `verdict` on a daily's live part; with `run`, if that is over */
    NOTICE_NOT_LIVE,      /* the run under way has stopped counting as live; `text` says why */
    NOTICE_ROOM_REFUSED,  /* `text` says why */
    NOTICE_EMOTE,         /* `text` has who, and their words */
    NOTICE_IDENTITY,      /* an export, import or join is done: `text` says so, or why not */
    NOTICE_RECOVERED,     /* `run` was rescued from a crash */
    NOTICE_TROUBLE,       /* `text`: such as a run that cannot be saved */
} NoticeKind;

typedef struct {
    NoticeKind kind;
    bool failed; /* it is bad news */
    char *text;  /* printable, never NULL */
    Run *run;    /* or NULL */
    Verdict verdict;
} Notice;

/* Zeroed, it is empty. */
typedef struct {
    Notice *waiting; /* an array, oldest first */
    Notice taken;
} Notices;

void notices_add(Notices *notices, NoticeKind kind, bool failed, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* `run` and `verdict` may each be NULL. */
void notices_add_run(Notices *notices, NoticeKind kind, Run *run, const Verdict *verdict);

/* The oldest notice not yet taken, or NULL. It is valid until the next call. */
const Notice *notices_next(Notices *notices);
void notices_clear(Notices *notices);
