#include "game/online/queries.h"

#include "base/array.h"
#include "base/macros.h"
#include "replay/level_download.h"

#include <string.h>

enum {
    MAX_TRIES = 5, /* while the server says that it is busy */
    RETRY_US = 1000 * 1000,
    MAX_LEVELS = 100 * PROTO_MAX_LEVELS,
};

typedef struct {
    OnlineQuery answer; /* first, so that a pointer to it is one to the whole */
    Queries *queries;
    Message request; /* its number is 0 unless it has been asked on this connection */
    Course *bound;   /* the course that ghosts must run on, or NULL */
    unsigned tries;
    bool has_followed;
    int64_t ask_us;
    size_t earlier_ghosts; /* from before it was asked again */
} WaitingQuery;

struct Queries {
    const OnlineContext *online;
    WaitingQuery **waiting; /* an array */
};

static void ask(WaitingQuery *query) {
    const OnlineContext *online = query->queries->online;
    if (online->session && query->request.request == 0 && online->now_us >= query->ask_us) {
        query->earlier_ghosts = arrlenu(query->answer.ghosts);
        arrfree(query->answer.levels);
        query->request.request = session_ask(online->session, query->request);
    }
}

static OnlineQuery *start(Queries *queries, Message request, Course *bound) {
    WaitingQuery *query = memory_new(WaitingQuery, 1);
    *query = (WaitingQuery){.queries = queries, request, bound ? course_ref(bound) : NULL};
    arrput(queries->waiting, query);
    ask(query);
    return &query->answer;
}

static void finish(WaitingQuery *query, QueryState state) {
    query->answer.state = state;
    for (size_t i = arrlenu(query->queries->waiting); i-- > 0;) {
        if (query->queries->waiting[i] == query) {
            arrdel(query->queries->waiting, i);
        }
    }
}

static void fail(WaitingQuery *query, Why why) {
    query->answer.why = why;
    finish(query, QUERY_FAILED);
}

/* Takes over the course. Without one, it fails. */
static void finish_with_course(WaitingQuery *query, Course *course, const Error *error) {
    query->answer.course = course;
    if (course) {
        finish(query, QUERY_DONE);
    } else {
        fail(query, message_why(error_reason(error), "%s", error->message));
    }
}

void online_query_free(OnlineQuery *answer) {
    WaitingQuery *query = (WaitingQuery *)answer;
    if (!query) {
        return;
    }
    if (answer->state == QUERY_WAITING) {
        if (query->request.request != 0 && query->request.type == MSG_ASK_GHOSTS) {
            session_cancel(query->queries->online->session, query->request.request);
        }
        finish(query, QUERY_FAILED);
    }
    for (size_t i = 0; i < arrlenu(answer->ghosts); i++) {
        run_unref(answer->ghosts[i].run);
    }
    arrfree(answer->ghosts);
    arrfree(answer->levels);
    RELEASE(answer->course, course_unref);
    RELEASE(query->bound, course_unref);
    free((void *)answer->board.rows);
    free((void *)answer->standings.courses);
    free((void *)answer->standings.rows);
    free(query);
}

OnlineQuery *queries_ask_board(Queries *queries, const char *board, AskBoard rows) {
    MESSAGE_SET_TEXT(rows.board, board);
    return start(queries, (Message){.type = MSG_ASK_BOARD, .ask_board = rows}, NULL);
}

OnlineQuery *queries_ask_standings(Queries *queries, const char *event, bool around_me,
                                   uint32_t limit) {
    Message request = {MSG_ASK_STANDINGS, .ask_board = {.around_me = around_me, .limit = limit}};
    MESSAGE_SET_TEXT(request.ask_board.board, event);
    return start(queries, request, NULL);
}

OnlineQuery *queries_ask_ghosts(Queries *queries, Course *course, const char *board,
                                GhostChoice choice, uint32_t limit) {
    AskGhosts ask = {.choice = choice, .limit = MIN(limit, PROTO_MAX_GHOSTS)};
    MESSAGE_SET_TEXT(ask.board, board ? board : course->id);
    return start(queries, (Message){.type = MSG_ASK_GHOSTS, .ask_ghosts = ask}, course);
}

OnlineQuery *queries_ask_own_bests(Queries *queries) {
    AskGhosts ask = {.choice = GHOSTS_OWN, .limit = PROTO_MAX_GHOSTS};
    return start(queries, (Message){.type = MSG_ASK_GHOSTS, .ask_ghosts = ask}, NULL);
}

OnlineQuery *queries_ask_run(Queries *queries, const RunId *run) {
    return start(queries, (Message){.type = MSG_ASK_RUN, .run = *run}, NULL);
}

void queries_tell_tower_word(Queries *queries, const char *course) {
    Message message = {.type = MSG_TOWER_WORD};
    MESSAGE_SET_TEXT(message.course, course);
    if (queries->online->session) {
        session_ask(queries->online->session, message);
    }
}

OnlineQuery *queries_ask_levels(Queries *queries) {
    return start(queries, (Message){.type = MSG_ASK_LEVELS}, NULL);
}

OnlineQuery *queries_ask_daily(Queries *queries, int32_t day) {
    return start(queries, (Message){.type = MSG_ASK_DAILY, .day = day}, NULL);
}

OnlineQuery *queries_ask_to_join(Queries *queries, RoomVerb verb, const char *code) {
    Message request = {.type = MSG_ROOM_ACTION, .room_action.verb = verb};
    MESSAGE_SET_TEXT(request.room_action.text, code);
    return start(queries, request, NULL);
}

OnlineQuery *queries_report(Queries *queries, const Report *report) {
    return start(queries, (Message){.type = MSG_REPORT, .report = *report}, NULL);
}

OnlineQuery *queries_ask_course(Queries *queries, const char *name) {
    AUTO(Error) error = NULL;
    CourseSpec spec;
    bool is_spec = course_spec_parse(&spec, name, queries->online->platform->fold_word, &error);
    Course *course = is_spec ? course_spec_find(&spec, &error) : NULL;
    if (is_spec && spec.kind == SPEC_DAILY) {
        return queries_ask_daily(queries, spec.day);
    }
    if (is_spec && spec.kind == SPEC_LEVEL && !course) {
        Message request = {.type = MSG_ASK_LEVEL};
        course_spec_format_level(request.course, &spec);
        return start(queries, request, NULL);
    }
    WaitingQuery *query = memory_new(WaitingQuery, 1);
    query->queries = queries;
    finish_with_course(query, course, error);
    return &query->answer;
}

static void take_standings(WaitingQuery *query, const StandingsPage *page) {
    StandingsPage *kept = &query->answer.standings;
    *kept = *page;
    kept->courses = memory_copy(page->courses, page->course_count * sizeof *page->courses);
    kept->rows = memory_copy(page->rows, page->count * sizeof *page->rows);
    finish(query, QUERY_DONE);
}

static bool had_ghost(const WaitingQuery *query, const RunId *run) {
    for (size_t i = 0; i < query->earlier_ghosts; i++) {
        if (memcmp(&query->answer.ghosts[i].row.run, run, sizeof *run) == 0) {
            return true;
        }
    }
    return false;
}

/* One of a crowd that cannot be read, or is on another course, is left out. */
static void take_ghost(WaitingQuery *query, const BoardRow *row, Blob *content) {
    bool is_crowd = query->request.type == MSG_ASK_GHOSTS;
    uint32_t limit = is_crowd ? query->request.ask_ghosts.limit : 1;
    if (arrlenu(query->answer.ghosts) >= limit || had_ghost(query, &row->run)) {
        return;
    }
    AUTO(Error) error = NULL;
    OnlineGhost ghost = {.row = *row,
                         .run = query->bound ? run_new_on(query->bound, content, row->name, &error)
                                             : run_new(content, row->name, &error)};
    if (ghost.run) {
        ghost.run->look = row->look;
        arrput(query->answer.ghosts, ghost);
    } else if (!is_crowd) {
        fail(query, message_why(error_reason(error), "%s", error->message));
    }
}

static void take_levels(WaitingQuery *query, const LevelList *list) {
    for (size_t i = 0; i < list->count && arrlenu(query->answer.levels) < MAX_LEVELS; i++) {
        arrput(query->answer.levels, list->entries[i]);
    }
}

static void take_course(WaitingQuery *query, const CourseRecord *record) {
    AUTO(Error) error = NULL;
    Course *course = course_new_from_record(record, &error);
    finish_with_course(query, course, error);
}

static void take_level(WaitingQuery *query, Blob *blob) {
    AUTO(Error) error = NULL;
    Course *level = level_download_read(blob, &error);
    finish_with_course(query, level, error);
}

static void take_daily(WaitingQuery *query, const Daily *daily) {
    query->answer.day = daily->day;
    query->answer.closes_us = query->queries->online->now_us + 1000LL * daily->left_ms;
    take_course(query, &(CourseRecord){
                           .rules_id = daily->rules_id, .mode = daily->mode, .seed = daily->seed});
}

static void take_failure(WaitingQuery *query, const Failure *failure) {
    if (failure->retry && ++query->tries < MAX_TRIES) {
        query->request.request = 0;
        query->ask_us = query->queries->online->now_us + (int64_t)query->tries * RETRY_US;
    } else {
        fail(query, failure->why);
    }
}

static void take_done(WaitingQuery *query) {
    MessageType asked = query->request.type;
    if (asked == MSG_ASK_GHOSTS || asked == MSG_ASK_LEVELS || asked == MSG_REPORT ||
        arrlenu(query->answer.ghosts) > 0) {
        finish(query, QUERY_DONE);
    } else {
        fail(query, message_why("not_found", "the server does not have it"));
    }
}

static WaitingQuery *find(const Queries *queries, uint32_t request) {
    for (size_t i = 0; i < arrlenu(queries->waiting) && request != 0; i++) {
        if (queries->waiting[i]->request.request == request) {
            return queries->waiting[i];
        }
    }
    return NULL;
}

/* An answer of the wrong kind is ignored, so a query that is done has what it asked for. */
void queries_receive(Queries *queries, const Message *message, Blob *blob) {
    WaitingQuery *query = find(queries, message->request);
    if (!query) {
        return;
    }
    MessageType asked = query->request.type;
    if (message->type == MSG_BOARD && asked == MSG_ASK_BOARD) {
        const BoardPage *page = &message->board;
        query->answer.board = *page;
        query->answer.board.rows = memory_copy(page->rows, page->count * sizeof *page->rows);
        finish(query, QUERY_DONE);
    } else if (message->type == MSG_STANDINGS && asked == MSG_ASK_STANDINGS) {
        take_standings(query, &message->standings);
    } else if (message->type == MSG_GHOST && (asked == MSG_ASK_GHOSTS || asked == MSG_ASK_RUN)) {
        take_ghost(query, &message->ghost.row, blob);
    } else if (message->type == MSG_LEVELS && asked == MSG_ASK_LEVELS) {
        take_levels(query, &message->levels);
    } else if (message->type == MSG_LEVEL && asked == MSG_ASK_LEVEL) {
        take_level(query, blob);
    } else if (message->type == MSG_DAILY && asked == MSG_ASK_DAILY) {
        take_daily(query, &message->daily);
    } else if (message->type == MSG_ROOM && asked == MSG_ROOM_ACTION) {
        finish(query, QUERY_DONE);
    } else if (message->type == MSG_FAILURE) {
        take_failure(query, &message->failure);
    } else if (message->type == MSG_DONE) {
        take_done(query);
    }
}

bool queries_follow(Queries *queries, uint32_t request) {
    WaitingQuery *query = find(queries, request);
    if (!query || query->request.type != MSG_ROOM_ACTION || query->has_followed) {
        return false;
    }
    query->has_followed = true;
    return true;
}

void queries_disconnected(Queries *queries) {
    for (size_t i = 0; i < arrlenu(queries->waiting); i++) {
        queries->waiting[i]->request.request = 0;
    }
}

void queries_update(Queries *queries) {
    for (size_t i = 0; i < arrlenu(queries->waiting); i++) {
        ask(queries->waiting[i]);
    }
}

Queries *queries_new(const OnlineContext *online) {
    return memory_copy(&(Queries){.online = online}, sizeof(Queries));
}

void queries_free(Queries *queries) {
    arrfree(queries->waiting);
    free(queries);
}
