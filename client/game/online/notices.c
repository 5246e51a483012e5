#include "game/online/notices.h"

#include "base/text.h"

typedef struct {
    OnlineNotice notice;
    char *text;
} OwnedNotice;

static void notice_free(void *data) {
    OwnedNotice *owned = data;
    RELEASE(owned->notice.run, run_unref);
    free(owned->text);
    free(owned);
}

static void add(Notices *notices, OnlineNotice notice, const char *text) {
    OwnedNotice *owned = memory_new(OwnedNotice, 1);
    *owned = (OwnedNotice){.notice = notice, .text = text_printable(text)};
    owned->notice.text = owned->text;
    g_queue_push_tail(&notices->waiting, owned);
}

void notices_say(Notices *notices, NoticeKind kind, bool failed, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = text_format_list(format, arguments);
    va_end(arguments);
    add(notices, (OnlineNotice){.kind = kind, .failed = failed}, text);
}

void notices_tell_verdict(Notices *notices, NoticeKind kind, Run *run, const Verdict *verdict) {
    OnlineNotice notice = {.kind = kind,
                           .failed = verdict->status == VERDICT_REFUSED,
                           .run = run ? run_ref(run) : NULL,
                           .verdict = *verdict};
    add(notices, notice, verdict->why.detail);
}

const OnlineNotice *notices_next(Notices *notices) {
    RELEASE(notices->taken, notice_free);
    notices->taken = g_queue_pop_head(&notices->waiting);
    return notices->taken;
}

void notices_clear(Notices *notices) {
    while (notices_next(notices)) {
    }
}
