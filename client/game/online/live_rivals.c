#include "game/online/live_rivals.h"

struct LiveRivals {
    const OnlineContext *online;
    Course *watched;
    char preferred[PROTO_NAME_SIZE];
    char reported[COURSE_NAME_SIZE]; /* the course that the server's news is of */
    bool reports_watched;
    LiveGhost *ghosts[PROTO_MAX_RACERS];
    uint32_t last_id;
};

/* By what it is, as the server may have the same level under another name. */
static bool is_reporting_watched(const LiveRivals *rivals) {
    const Course *course = rivals->watched;
    CourseSpec spec;
    if (!course ||
        !course_spec_parse(&spec, rivals->reported, rivals->online->platform->fold_word, NULL)) {
        return false;
    }
    if (spec.kind == SPEC_LEVEL) {
        return spec.has_level_hash && spec.level_hash == course->level_hash;
    }
    return spec.kind == SPEC_CLIMB && spec.mode == course->sim.mode &&
           spec.seed == course->sim.seed && spec.rules_id == course->record.rules_id;
}

void live_rivals_update(LiveRivals *rivals) {
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        if (rivals->ghosts[slot]) {
            live_ghost_move(rivals->ghosts[slot],
                            rivals->reports_watched ? &rivals->watched->sim : NULL,
                            rivals->online->now_us);
        }
    }
}

bool live_rivals_choose(LiveRivals *rivals, Course *course) {
    if (course && rivals->watched ? course_equal(course, rivals->watched)
                                  : course == rivals->watched) {
        return false;
    }
    rivals->reports_watched = false;
    if (rivals->watched) {
        rivals->preferred[0] = '\0';
    }
    live_rivals_update(rivals); /* so that they let go of the old course */
    RELEASE(rivals->watched, course_unref);
    rivals->watched = course ? course_ref(course) : NULL;
    rivals->reports_watched = is_reporting_watched(rivals);
    live_rivals_update(rivals);
    return true;
}

static void tell_server(LiveRivals *rivals) {
    Message request = {.type = MSG_WATCH};
    MESSAGE_SET_TEXT(request.watch.course, rivals->watched ? rivals->watched->id : "");
    MESSAGE_SET_TEXT(request.watch.runner, rivals->preferred);
    session_ask(rivals->online->session, request);
}

void live_rivals_watch(LiveRivals *rivals, Course *course) {
    if (live_rivals_choose(rivals, course) && rivals->online->session) {
        tell_server(rivals);
    }
}

void live_rivals_prefer(LiveRivals *rivals, const char *runner) {
    MESSAGE_SET_TEXT(rivals->preferred, runner);
}

const LiveRival *live_rivals_at(const LiveRivals *rivals, size_t slot) {
    const LiveGhost *ghost = rivals->ghosts[slot];
    return ghost && rivals->reports_watched ? &ghost->rival : NULL;
}

void live_rivals_connected(LiveRivals *rivals) {
    if (rivals->watched) {
        tell_server(rivals);
    }
}

static void set_reported(LiveRivals *rivals, const char *course) {
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        RELEASE(rivals->ghosts[slot], live_ghost_free);
    }
    MESSAGE_SET_TEXT(rivals->reported, course);
    rivals->reports_watched = is_reporting_watched(rivals);
}

void live_rivals_disconnected(LiveRivals *rivals) {
    set_reported(rivals, "");
}

static void take_news(LiveRivals *rivals, const RivalNews *news) {
    LiveGhost **ghost = &rivals->ghosts[news->slot];
    if (news->begins) {
        RELEASE(*ghost, live_ghost_free);
        *ghost = live_ghost_new(++rivals->last_id, news->name);
        (*ghost)->rival.look = news->look;
    }
    if (*ghost) {
        live_ghost_hear(*ghost, news->inputs, news->ends, rivals->online->now_us);
    }
}

void live_rivals_receive(LiveRivals *rivals, const Message *message) {
    if (message->type == MSG_BROADCAST) {
        set_reported(rivals, message->course);
    }
    for (size_t i = 0; message->type == MSG_RIVALS && i < message->rivals.count; i++) {
        take_news(rivals, &message->rivals.news[i]);
    }
}

LiveRivals *live_rivals_new(const OnlineContext *online) {
    return memory_copy(&(LiveRivals){.online = online}, sizeof(LiveRivals));
}

void live_rivals_free(LiveRivals *rivals) {
    live_rivals_disconnected(rivals);
    RELEASE(rivals->watched, course_unref);
    free(rivals);
}
