#include "game/online/parts.h"
#include "os/unicode.h"

#include "replay/course_spec.h"

/* By what it is, as the server may have the same level under another name. */
static bool names_course(const char *name, const Course *course) {
    CourseSpec spec;
    if (!course || !course_spec_parse(&spec, name, unicode_fold, NULL)) {
        return false;
    }
    if (spec.kind == SPEC_LEVEL) {
        return spec.has_level_hash && spec.level_hash == course->level_hash;
    }
    return spec.kind == SPEC_CLIMB && spec.mode == course->sim.mode &&
           spec.seed == course->sim.seed && spec.rules_id == course->record.rules_id;
}

void rivals_part_update(Online *online) {
    RivalsPart *part = &online->rivals;
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        if (part->ghosts[slot]) {
            live_ghost_move(part->ghosts[slot], part->on_stage ? &part->watched->sim : NULL,
                            online->now_us);
        }
    }
}

bool rivals_part_choose(Online *online, Course *course) {
    RivalsPart *part = &online->rivals;
    if (course && part->watched ? course_equal(course, part->watched) : course == part->watched) {
        return false;
    }
    part->on_stage = false;
    rivals_part_update(online); /* so that they let go of the old course */
    RELEASE(part->watched, course_unref);
    part->watched = course ? course_ref(course) : NULL;
    part->on_stage = names_course(part->stage, course);
    rivals_part_update(online);
    return true;
}

static void tell_server(Online *online) {
    Message request = {.type = MSG_WATCH};
    MESSAGE_SET_TEXT(request.course, online->rivals.watched ? online->rivals.watched->id : "");
    session_ask(online->session, request);
}

void online_watch(Online *online, Course *course) {
    if (rivals_part_choose(online, course) && online->session) {
        tell_server(online);
    }
}

const LiveRival *online_rival(const Online *online, size_t slot) {
    const LiveGhost *ghost = online->rivals.ghosts[slot];
    return ghost && online->rivals.on_stage ? &ghost->rival : NULL;
}

void rivals_part_connected(Online *online) {
    if (online->rivals.watched) {
        tell_server(online);
    }
}

static void set_stage(RivalsPart *part, const char *course) {
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        RELEASE(part->ghosts[slot], live_ghost_free);
    }
    MESSAGE_SET_TEXT(part->stage, course);
    part->on_stage = names_course(course, part->watched);
}

void rivals_part_disconnected(Online *online) {
    set_stage(&online->rivals, "");
}

static void hear_news(Online *online, const RivalNews *news) {
    LiveGhost **ghost = &online->rivals.ghosts[news->slot];
    if (news->begins) {
        RELEASE(*ghost, live_ghost_free);
        *ghost = live_ghost_new(++online->rivals.last_id, news->name);
    }
    if (*ghost) {
        live_ghost_hear(*ghost, news->inputs, news->ends, online->now_us);
    }
}

void rivals_part_hear(Online *online, const Message *message) {
    if (message->type == MSG_STAGE) {
        set_stage(&online->rivals, message->course);
    }
    for (size_t i = 0; message->type == MSG_RIVALS && i < message->rivals.count; i++) {
        hear_news(online, &message->rivals.news[i]);
    }
}
