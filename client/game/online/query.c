#include "files/course_open.h"
#include "game/online/parts.h"
#include "os/unicode.h"

#include "replay/course_spec.h"

#include <string.h>

enum {
    MAX_TRIES = 5, /* while the server says that it is busy */
    RETRY_US = G_USEC_PER_SEC,
    MAX_LEVELS = 100 * PROTO_MAX_LEVELS,
};

typedef struct {
    OnlineQuery answer; /* first, so that a pointer to it is one to the whole */
    Online *online;
    Message request; /* its number is 0 unless it has been asked on this connection */
    Course *bound;   /* the course that ghosts must run on, or NULL */
    unsigned tries;
    int64_t ask_us;
    guint earlier_ghosts; /* from before it was asked again */
    BoardRow *rows;
} Query;

static void clear_ghost(void *ghost) {
    run_unref(((OnlineGhost *)ghost)->run);
}

static void ask(Query *query) {
    Online *online = query->online;
    if (online->session && query->request.request == 0 && online->now_us >= query->ask_us) {
        query->earlier_ghosts = query->answer.ghosts->len;
        g_ptr_array_set_size(query->answer.levels, 0);
        query->request.request = session_ask(online->session, query->request);
    }
}

static Query *query_new(Online *online) {
    Query *query = memory_new(Query, 1);
    query->online = online;
    query->answer.ghosts = g_array_new(FALSE, FALSE, sizeof(OnlineGhost));
    g_array_set_clear_func(query->answer.ghosts, clear_ghost);
    query->answer.levels = g_ptr_array_new_with_free_func(free);
    g_queue_push_tail(&online->queries, query);
    return query;
}

static OnlineQuery *start(Online *online, Message request, Course *bound) {
    Query *query = query_new(online);
    query->request = request;
    query->bound = bound ? course_ref(bound) : NULL;
    ask(query);
    return &query->answer;
}

static void finish(Query *query, QueryState state) {
    query->answer.state = state;
    g_queue_remove(&query->online->queries, query);
}

static void fail(Query *query, Why why) {
    query->answer.why = why;
    finish(query, QUERY_FAILED);
}

static void fail_with(Query *query, const Error *error) {
    fail(query, message_why(error_reason(error), "%s", error->message));
}

void online_query_free(OnlineQuery *answer) {
    Query *query = (Query *)answer;
    if (!query) {
        return;
    }
    if (answer->state == QUERY_WAITING) {
        if (query->request.request != 0 && query->request.type == MSG_ASK_GHOSTS) {
            session_cancel(query->online->session, query->request.request);
        }
        finish(query, QUERY_FAILED);
    }
    g_array_unref(answer->ghosts);
    g_ptr_array_unref(answer->levels);
    RELEASE(answer->course, course_unref);
    RELEASE(query->bound, course_unref);
    free(query->rows);
    free(query);
}

static OnlineQuery *ask_board(Online *online, const char *board, AskBoard ask) {
    MESSAGE_SET_TEXT(ask.board, board);
    ask.limit = MIN(ask.limit, PROTO_MAX_ROWS);
    return start(online, (Message){.type = MSG_ASK_BOARD, .ask_board = ask}, NULL);
}

OnlineQuery *online_ask_board(Online *online, const char *board, uint32_t offset, uint32_t limit) {
    return ask_board(online, board, (AskBoard){.offset = offset, .limit = limit});
}

OnlineQuery *online_ask_board_around_me(Online *online, const char *board, uint32_t limit) {
    return ask_board(online, board, (AskBoard){.around_me = true, .limit = limit});
}

OnlineQuery *online_ask_ghosts(Online *online, Course *course, const char *board,
                               GhostChoice choice, uint32_t limit) {
    AskGhosts ask = {.choice = choice, .limit = MIN(limit, PROTO_MAX_GHOSTS)};
    MESSAGE_SET_TEXT(ask.board, board ? board : course->id);
    return start(online, (Message){.type = MSG_ASK_GHOSTS, .ask_ghosts = ask}, course);
}

OnlineQuery *online_ask_run(Online *online, const RunId *run) {
    return start(online, (Message){.type = MSG_ASK_RUN, .run = *run}, NULL);
}

OnlineQuery *online_ask_levels(Online *online) {
    return start(online, (Message){.type = MSG_ASK_LEVELS}, NULL);
}

OnlineQuery *online_ask_daily(Online *online, int32_t day) {
    return start(online, (Message){.type = MSG_ASK_DAILY, .day = day}, NULL);
}

OnlineQuery *online_ask_course(Online *online, const char *name) {
    AUTO(Error) error = NULL;
    Course *course = course_open(name, NULL, NULL, &error);
    CourseSpec spec;
    bool is_elsewhere = !course && course_spec_parse(&spec, name, unicode_fold, NULL);
    if (is_elsewhere && spec.kind == SPEC_DAILY) {
        return online_ask_daily(online, spec.day);
    }
    if (is_elsewhere && spec.kind == SPEC_LEVEL) {
        Message request = {.type = MSG_ASK_LEVEL};
        MESSAGE_SET_TEXT(request.course, name);
        return start(online, request, NULL);
    }
    Query *query = query_new(online);
    query->answer.course = course;
    if (course) {
        finish(query, QUERY_DONE);
    } else {
        fail_with(query, error);
    }
    return &query->answer;
}

static void take_board(Query *query, const BoardPage *page) {
    query->rows = memory_copy(page->rows, page->count * sizeof *page->rows);
    query->answer.board = *page;
    query->answer.board.rows = query->rows;
    finish(query, QUERY_DONE);
}

static bool had_ghost(const Query *query, const RunId *run) {
    for (guint i = 0; i < query->earlier_ghosts; i++) {
        if (memcmp(&g_array_index(query->answer.ghosts, OnlineGhost, i).row.run, run,
                   sizeof *run) == 0) {
            return true;
        }
    }
    return false;
}

/* One of a crowd that cannot be read, or is on another course, is left out. */
static void take_ghost(Query *query, const BoardRow *row, Blob *content) {
    uint32_t limit = query->bound ? query->request.ask_ghosts.limit : 1;
    if (query->answer.ghosts->len >= limit || had_ghost(query, &row->run)) {
        return;
    }
    AUTO(Error) error = NULL;
    OnlineGhost ghost = {.row = *row,
                         .run = query->bound ? run_new_on(query->bound, content, row->name, NULL)
                                             : run_new(content, row->name, &error)};
    if (ghost.run) {
        g_array_append_val(query->answer.ghosts, ghost);
    } else if (error) {
        fail_with(query, error);
    }
}

static void take_levels(Query *query, const LevelList *list) {
    for (size_t i = 0; i < list->count && query->answer.levels->len < MAX_LEVELS; i++) {
        g_ptr_array_add(query->answer.levels, text_copy(list->entries[i].course));
    }
}

static void take_course(Query *query, const CourseRecord *record) {
    AUTO(Error) error = NULL;
    query->answer.course = course_new_from_record(record, &error);
    if (query->answer.course) {
        finish(query, QUERY_DONE);
    } else {
        fail_with(query, error);
    }
}

static void take_level(Query *query, Blob *blob) {
    ByteReader reader = bytes_reader(blob->data, blob->size);
    CourseRecord record = content_read_course(&reader);
    if (bytes_finished(&reader)) {
        take_course(query, &record);
    } else {
        fail(query, message_why("malformed", "the server sent a level that cannot be read"));
    }
}

static void take_daily(Query *query, const Daily *daily) {
    query->answer.day = daily->day;
    query->answer.closes_us = query->online->now_us + 1000LL * daily->left_ms;
    take_course(query, &(CourseRecord){
                           .rules_id = daily->rules_id, .mode = MODE_RUSH, .seed = daily->seed});
}

static void take_failure(Query *query, const Failure *failure) {
    if (failure->retry && ++query->tries < MAX_TRIES) {
        query->request.request = 0;
        query->ask_us = query->online->now_us + (int64_t)query->tries * RETRY_US;
    } else {
        fail(query, failure->why);
    }
}

static void take_done(Query *query) {
    MessageType asked = query->request.type;
    if (asked == MSG_ASK_GHOSTS || asked == MSG_ASK_LEVELS || query->answer.ghosts->len > 0) {
        finish(query, QUERY_DONE);
    } else {
        fail(query, message_why("not_found", "the server does not have it"));
    }
}

static Query *find(const Online *online, uint32_t request) {
    for (GList *at = online->queries.head; at && request != 0; at = at->next) {
        Query *query = at->data;
        if (query->request.request == request) {
            return query;
        }
    }
    return NULL;
}

/* An answer of the wrong kind is ignored, so a query that is done has what it asked for. */
void query_part_hear(Online *online, const Message *message, Blob *blob) {
    Query *query = find(online, message->request);
    if (!query) {
        return;
    }
    MessageType asked = query->request.type;
    if (message->type == MSG_BOARD && asked == MSG_ASK_BOARD) {
        take_board(query, &message->board);
    } else if (message->type == MSG_GHOST && (asked == MSG_ASK_GHOSTS || asked == MSG_ASK_RUN)) {
        take_ghost(query, &message->ghost.row, blob);
    } else if (message->type == MSG_LEVELS && asked == MSG_ASK_LEVELS) {
        take_levels(query, &message->levels);
    } else if (message->type == MSG_LEVEL && asked == MSG_ASK_LEVEL) {
        take_level(query, blob);
    } else if (message->type == MSG_DAILY && asked == MSG_ASK_DAILY) {
        take_daily(query, &message->daily);
    } else if (message->type == MSG_FAILURE) {
        take_failure(query, &message->failure);
    } else if (message->type == MSG_DONE) {
        take_done(query);
    }
}

void query_part_disconnected(Online *online) {
    for (GList *at = online->queries.head; at; at = at->next) {
        ((Query *)at->data)->request.request = 0;
    }
}

void query_part_update(Online *online) {
    for (GList *at = online->queries.head; at; at = at->next) {
        ask(at->data);
    }
}
