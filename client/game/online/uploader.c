#include "game/online/uploader.h"

#include "base/array.h"

enum {
    FIRST_RETRY_MS = 1000,
    LONGEST_RETRY_MS = 60000
};

typedef struct {
    uint32_t request;
    Run *run;
    bool streamed;
} AwaitedVerdict;

struct Uploader {
    const OnlineContext *online;
    RunStore *runs;
    AwaitedVerdict *awaited; /* an array */
    size_t turn;             /* moves past a run that is put off, so that it holds up no other */
    int back_off_ms;
    int64_t resume_us;
};

Uploader *uploader_new(const OnlineContext *online, RunStore *runs) {
    return memory_copy(&(Uploader){online, .runs = runs}, sizeof(Uploader));
}

void uploader_disconnected(Uploader *uploader) {
    while (arrlenu(uploader->awaited) > 0) {
        run_unref(arrpop(uploader->awaited).run);
    }
    uploader->back_off_ms = 0;
    uploader->resume_us = 0;
}

void uploader_free(Uploader *uploader) {
    uploader_disconnected(uploader);
    arrfree(uploader->awaited);
    free(uploader);
}

void uploader_expect(Uploader *uploader, Run *run, uint32_t request) {
    uploader->resume_us = 0;
    if (request != 0) {
        arrput(uploader->awaited, ((AwaitedVerdict){request, run_ref(run), .streamed = true}));
    }
}

static void take_verdict(Uploader *uploader, AwaitedVerdict awaited, const Verdict *verdict) {
    const OnlineContext *online = uploader->online;
    if (verdict->status == VERDICT_RETRY && awaited.streamed) {
        return; /* the server did not keep all of the run, so it is uploaded at once */
    }
    notices_add_run(online->notices, NOTICE_VERDICT, awaited.run, verdict);
    if (verdict->status == VERDICT_RETRY) {
        uploader->resume_us =
            back_off_until_us(online, &uploader->back_off_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
        uploader->turn++;
    } else {
        uploader->back_off_ms = 0;
        run_store_mark_judged(uploader->runs, awaited.run);
    }
}

void uploader_receive(Uploader *uploader, const Message *message) {
    for (size_t i = 0; message->type == MSG_VERDICT && i < arrlenu(uploader->awaited); i++) {
        AwaitedVerdict awaited = uploader->awaited[i];
        if (awaited.request == message->request) {
            arrdel(uploader->awaited, i);
            take_verdict(uploader, awaited, &message->verdict);
            run_unref(awaited.run);
            return;
        }
    }
}

void uploader_update(Uploader *uploader) {
    const OnlineContext *online = uploader->online;
    size_t count = run_store_unsent_count(uploader->runs);
    uploader->turn = uploader->turn < count ? uploader->turn : 0;
    if (count > 0 && arrlenu(uploader->awaited) == 0 && online->session &&
        online->now_us >= uploader->resume_us) {
        Run *run = run_ref(run_store_unsent_at(uploader->runs, uploader->turn));
        AwaitedVerdict awaited = {session_submit(online->session, run->bytes), run, false};
        arrput(uploader->awaited, awaited);
    }
}
