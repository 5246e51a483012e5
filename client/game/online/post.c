/* Sends the outbox to the present server, a run at a time, until each has a final verdict. */
#include "game/online/parts.h"

#include <string.h>

enum {
    FIRST_RETRY_MS = 1000,
    LONGEST_RETRY_MS = 60000,
    SAVE_AGAIN_US = 10 * G_USEC_PER_SEC
};

void post_part_start(Online *online) {
    online->post =
        (PostPart){.back_off = {.first_ms = FIRST_RETRY_MS, .longest_ms = LONGEST_RETRY_MS}};
}

Letter *post_part_add(Online *online, Run *run, const char *destination) {
    online->post.resume_us = 0; /* the player is waiting for this one */
    online->changed = true;
    return outbox_add(online->outbox, run, destination);
}

void online_submit(Online *online, Run *run, const char *destination) {
    post_part_add(online, run, destination && destination[0] ? destination : online->destination);
}

const char *online_destination(const Online *online) {
    return online->destination;
}

bool online_outbox_is_saved(const Online *online) {
    return outbox_is_saved(online->outbox);
}

void post_part_disconnected(Online *online) {
    for (const GList *at = outbox_letters(online->outbox); at; at = at->next) {
        ((Letter *)at->data)->request = 0;
    }
    post_part_start(online);
}

static Letter *find_by_request(const Online *online, uint32_t request) {
    for (const GList *at = outbox_letters(online->outbox); at && request != 0; at = at->next) {
        Letter *letter = at->data;
        if (letter->request == request) {
            return letter;
        }
    }
    return NULL;
}

void post_part_hear(Online *online, const Message *message) {
    Letter *letter =
        message->type == MSG_VERDICT ? find_by_request(online, message->request) : NULL;
    if (!letter) {
        return;
    }
    letter->request = 0;
    const Verdict *verdict = &message->verdict;
    if (verdict->status == VERDICT_RETRY && message->request == online->run.finished_request) {
        return; /* the server did not keep all of a live run, so it is uploaded at once */
    }
    notices_tell_verdict(&online->notices, NOTICE_VERDICT, letter->run, verdict);
    if (verdict->status == VERDICT_RETRY) {
        online->post.resume_us = online->now_us + 1000LL * back_off_next_ms(&online->post.back_off);
        outbox_move_to_back(online->outbox, letter);
    } else {
        online->post.back_off.last_ms = 0;
        outbox_remove(online->outbox, letter);
    }
}

void post_part_update(Online *online) {
    PostPart *part = &online->post;
    if (online->now_us >= part->save_again_us) {
        part->save_again_us = online->now_us + SAVE_AGAIN_US;
        outbox_save_again(online->outbox);
    }
    Letter *first = NULL;
    bool awaits_verdict = false;
    online->status.unsent = 0;
    for (const GList *at = outbox_letters(online->outbox); at; at = at->next) {
        Letter *letter = at->data;
        if (strcmp(letter->destination, online->destination) == 0) {
            first = first ? first : letter;
            awaits_verdict |= letter->request != 0;
            online->status.unsent++;
        }
    }
    if (first && !awaits_verdict && online->session && online->now_us >= part->resume_us) {
        first->request = session_submit(online->session, first->run->bytes);
    }
}
