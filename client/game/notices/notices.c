#include "game/notices/notices.h"

#include "base/array.h"

void notices_add(Notices *notices, NoticeKind kind, bool failed, const char *format, ...) {
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    Notice notice = {.kind = kind, .failed = failed, .text = text_printable(text)};
    arrput(notices->waiting, notice);
}

void notices_add_run(Notices *notices, NoticeKind kind, Run *run, const Verdict *verdict) {
    Notice notice = {.kind = kind, .run = run ? run_ref(run) : NULL};
    if (verdict) {
        notice.verdict = *verdict;
        notice.failed = verdict->status == VERDICT_REFUSED;
    }
    notice.text = text_printable(notice.verdict.why.detail);
    arrput(notices->waiting, notice);
}

const Notice *notices_next(Notices *notices) {
    RELEASE(notices->taken.run, run_unref);
    RELEASE(notices->taken.text, free);
    if (arrlenu(notices->waiting) == 0) {
        return NULL;
    }
    notices->taken = notices->waiting[0];
    arrdel(notices->waiting, 0);
    return &notices->taken;
}

void notices_clear(Notices *notices) {
    while (notices_next(notices)) {
    }
    arrfree(notices->waiting);
}
