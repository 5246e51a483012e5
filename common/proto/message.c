#include "proto/message.h"

#include "proto/wire.h"

#include <assert.h>
#include <string.h>

const char *const verdict_status_names[VERDICT_STATUS_COUNT] = {
    [VERDICT_STORED] = "stored",     [VERDICT_DUPLICATE] = "duplicate",
    [VERDICT_NOT_BEST] = "not_best", [VERDICT_REFUSED] = "refused",
    [VERDICT_RETRY] = "retry",
};

static void code_why(Wire *wire, Why *why) {
    WIRE_TEXT(wire, why->reason);
    WIRE_TEXT(wire, why->detail);
}

static void code_named(Wire *wire, Named *named) {
    WIRE_TEXT(wire, named->name);
    code_why(wire, &named->why);
}

static void code_site(Wire *wire, SiteAddress *site) {
    WIRE_TEXT(wire, site->url);
    WIRE_TEXT(wire, site->host);
    wire_u32(wire, &site->port, UINT16_MAX);
    wire_u32(wire, &site->game_port, UINT16_MAX);
}

static void code_route(Wire *wire, ServerRoute *route) {
    WIRE_TEXT(wire, route->prefix);
    WIRE_TEXT(wire, route->address);
}

static void code_welcome(Wire *wire, Welcome *welcome) {
    WIRE_TEXT(wire, welcome->server_name);
    code_named(wire, &welcome->named);
    code_site(wire, &welcome->site);
    WIRE_TEXT(wire, welcome->motd);
    WIRE_TEXT(wire, welcome->featured);
    code_route(wire, &welcome->route);
}

static void code_piece(Wire *wire, Piece *piece) {
    wire_bytes(wire, &piece->data, &piece->size, PROTO_PIECE_SIZE);
}

/* A size past PROTO_MAX_BLOB is left for the receiver to refuse, so that it can say why. */
static void code_blob(Wire *wire, BlobHead *blob) {
    blob->size = (size_t)wire_number(wire, blob->size, UINT32_MAX);
    code_piece(wire, &blob->first);
    wire_require(wire, blob->first.size <= blob->size);
}

static void code_inputs(Wire *wire, Inputs *inputs) {
    wire_bytes(wire, &inputs->spans, &inputs->count, PROTO_MAX_SPANS);
}

static void code_ask_board(Wire *wire, AskBoard *ask) {
    WIRE_TEXT(wire, ask->board);
    wire_bool(wire, &ask->around_me);
    wire_u32(wire, &ask->offset, UINT32_MAX);
    wire_u32(wire, &ask->limit, PROTO_MAX_ROWS);
}

static void code_ask_ghosts(Wire *wire, AskGhosts *ask) {
    WIRE_TEXT(wire, ask->board);
    WIRE_ENUM(wire, ask->choice, GHOSTS_CHOICE_COUNT);
    wire_u32(wire, &ask->limit, PROTO_MAX_GHOSTS);
}

static void code_live_start(Wire *wire, LiveStart *start) {
    wire_fixed(wire, start->nonce, sizeof start->nonce);
    WIRE_TEXT(wire, start->course);
    WIRE_ENUM(wire, start->origin, ORIGIN_COUNT);
    wire_bool(wire, &start->daily);
    wire_u32(wire, &start->round, UINT32_MAX);
    wire_u32(wire, &start->age_ms, UINT32_MAX);
}

static void code_live_end(Wire *wire, LiveEnd *end) {
    WIRE_ENUM(wire, end->how, LIVE_ENDING_COUNT);
    if (end->how == LIVE_FINISHED) {
        wire_result(wire, &end->claim);
    }
}

static void code_live_status(Wire *wire, LiveStatus *status) {
    wire_bool(wire, &status->counting);
    code_why(wire, &status->why);
    wire_u32(wire, &status->tick, UINT32_MAX);
    wire_u32(wire, &status->send_ms, UINT32_MAX);
}

static void code_verdict(Wire *wire, Verdict *verdict) {
    WIRE_ENUM(wire, verdict->status, VERDICT_STATUS_COUNT);
    code_why(wire, &verdict->why);
    wire_u32(wire, &verdict->tick, UINT32_MAX);
    if (verdict->status != VERDICT_REFUSED && verdict->status != VERDICT_RETRY) {
        wire_fixed(wire, verdict->run.bytes, RUN_ID_SIZE);
        wire_result(wire, &verdict->result);
        wire_u32(wire, &verdict->rank, UINT32_MAX);
        wire_u32(wire, &verdict->total, UINT32_MAX);
        wire_bool(wire, &verdict->live);
        WIRE_TEXT(wire, verdict->event_board);
        wire_u32(wire, &verdict->event_rank, UINT32_MAX);
        wire_u32(wire, &verdict->event_total, UINT32_MAX);
    }
}

static void code_row(Wire *wire, void *item) {
    BoardRow *row = item;
    wire_u32(wire, &row->rank, UINT32_MAX);
    WIRE_TEXT(wire, row->name);
    wire_fixed(wire, row->run.bytes, RUN_ID_SIZE);
    wire_i32(wire, &row->height_px);
    wire_u32(wire, &row->ticks, UINT32_MAX);
    WIRE_ENUM(wire, row->origin, ORIGIN_COUNT);
    wire_bool(wire, &row->live);
    wire_bool(wire, &row->mine);
    wire_u8(wire, &row->look);
}

static void code_board(Wire *wire, BoardPage *page, MessageLists *lists) {
    WIRE_TEXT(wire, page->name);
    WIRE_ENUM(wire, page->mode, MODE_COUNT);
    wire_u32(wire, &page->total, UINT32_MAX);
    wire_u32(wire, &page->own_rank, UINT32_MAX);
    WIRE_LIST(wire, page->rows, page->count, code_row, lists->rows);
}

static void code_level_entry(Wire *wire, void *item) {
    LevelEntry *entry = item;
    WIRE_TEXT(wire, entry->course);
    WIRE_TEXT(wire, entry->title);
    WIRE_TEXT(wire, entry->author);
}

static void code_daily(Wire *wire, Daily *daily) {
    wire_i32(wire, &daily->day);
    wire_u32(wire, &daily->rules_id, UINT32_MAX);
    daily->seed = wire_number(wire, daily->seed, UINT64_MAX);
    wire_u32(wire, &daily->left_ms, UINT32_MAX);
    WIRE_ENUM(wire, daily->mode, MODE_COUNT);
}

static void code_event(Wire *wire, void *item) {
    EventInfo *event = item;
    WIRE_TEXT(wire, event->name);
    WIRE_TEXT(wire, event->title);
    WIRE_ENUM(wire, event->kind, EVENT_KIND_COUNT);
    WIRE_ENUM(wire, event->phase, EVENT_PHASE_COUNT);
    wire_bool(wire, &event->live_only);
    wire_u32(wire, &event->opens_in_s, UINT32_MAX);
    wire_u32(wire, &event->closes_in_s, UINT32_MAX);
}

static void code_event_course(Wire *wire, void *item) {
    EventCourse *course = item;
    WIRE_TEXT(wire, course->course);
    wire_u32(wire, &course->own_place, UINT32_MAX);
}

static void code_standing(Wire *wire, void *item) {
    StandingRow *row = item;
    wire_u32(wire, &row->rank, UINT32_MAX);
    WIRE_TEXT(wire, row->name);
    wire_u32(wire, &row->points, UINT32_MAX);
    wire_bool(wire, &row->held);
}

static void code_standings(Wire *wire, StandingsPage *page, MessageLists *lists) {
    code_event(wire, &page->event);
    WIRE_LIST(wire, page->courses, page->course_count, code_event_course, lists->standings.courses);
    wire_u32(wire, &page->total, UINT32_MAX);
    wire_u32(wire, &page->own_rank, UINT32_MAX);
    wire_u32(wire, &page->own_points, UINT32_MAX);
    WIRE_LIST(wire, page->rows, page->count, code_standing, lists->standings.rows);
}

static void code_rival_news(Wire *wire, void *item) {
    RivalNews *news = item;
    uint64_t head = (uint64_t)news->slot << 2 | (uint64_t)news->begins << 1 | news->ends;
    head = wire_number(wire, head, PROTO_MAX_RACERS * 4 - 1);
    news->slot = (uint8_t)(head >> 2);
    news->begins = head & 2;
    news->ends = head & 1;
    if (news->begins) {
        WIRE_TEXT(wire, news->name);
        wire_u8(wire, &news->look);
    }
    code_inputs(wire, &news->inputs);
}

static void code_member(Wire *wire, void *item) {
    RoomMember *member = item;
    WIRE_TEXT(wire, member->name);
    wire_bool(wire, &member->is_me);
    wire_bool(wire, &member->is_host);
    wire_bool(wire, &member->ready);
    wire_bool(wire, &member->racing);
    wire_u32(wire, &member->place, UINT32_MAX);
    if (member->place != 0) {
        wire_result(wire, &member->result);
    }
    wire_bool(wire, &member->away);
    wire_u32(wire, &member->wins, PROTO_MATCH_WINS);
    wire_u32(wire, &member->rank, PROTO_MAX_RACERS);
    wire_u8(wire, &member->look);
}

static void code_room(Wire *wire, RoomView *room, MessageLists *lists) {
    WIRE_TEXT(wire, room->code);
    WIRE_TEXT(wire, room->course);
    WIRE_ENUM(wire, room->phase, ROOM_PHASE_COUNT);
    wire_u32(wire, &room->round, UINT32_MAX);
    wire_u32(wire, &room->ends_in_ms, UINT32_MAX);
    wire_u32(wire, &room->watchers, UINT32_MAX);
    WIRE_LIST(wire, room->members, room->count, code_member, lists->members);
    wire_u32(wire, &room->heat, UINT32_MAX);
    wire_u32(wire, &room->heat_s, PROTO_MAX_HEAT_S);
    wire_bool(wire, &room->listed);
}

static void code_open_room(Wire *wire, void *item) {
    OpenRoom *room = item;
    WIRE_TEXT(wire, room->code);
    WIRE_TEXT(wire, room->course);
    WIRE_TEXT(wire, room->host);
    wire_u32(wire, &room->racers, PROTO_MAX_RACERS);
    wire_bool(wire, &room->in_match);
}

static void code_visitor(Wire *wire, void *item) {
    Visitor *visitor = item;
    WIRE_TEXT(wire, visitor->name);
}

static void code_activity(Wire *wire, Activity *activity, MessageLists *lists) {
    WIRE_LIST(wire, activity->rooms, activity->room_count, code_open_room, lists->activity.rooms);
    WIRE_LIST(wire, activity->visitors, activity->visitor_count, code_visitor,
              lists->activity.visitors);
    wire_u32(wire, &activity->visitor_total, UINT32_MAX);
}

static void code_device_action(Wire *wire, DeviceAction *action) {
    WIRE_ENUM(wire, action->verb, DEVICES_VERB_COUNT);
    if (action->verb == DEVICES_ENTER_CODE) {
        WIRE_TEXT(wire, action->code);
    } else if (action->verb == DEVICES_REMOVE) {
        wire_fixed(wire, action->key.bytes, PLAYER_KEY_SIZE);
    }
}

static void code_report(Wire *wire, Report *report) {
    WIRE_ENUM(wire, report->reason, REPORT_REASON_COUNT);
    if (report->reason == REPORT_NAME) {
        WIRE_TEXT(wire, report->name);
    } else {
        wire_fixed(wire, report->run.bytes, RUN_ID_SIZE);
    }
}

static void code_device(Wire *wire, void *item) {
    DeviceEntry *device = item;
    wire_fixed(wire, device->key.bytes, PLAYER_KEY_SIZE);
    WIRE_ENUM(wire, device->kind, DEVICE_KIND_COUNT);
    wire_i32(wire, &device->joined_day);
    wire_i32(wire, &device->seen_day);
    wire_bool(wire, &device->is_me);
}

static void code_devices(Wire *wire, DeviceList *devices, MessageLists *lists) {
    WIRE_LIST(wire, devices->entries, devices->count, code_device, lists->devices);
    wire_i32(wire, &devices->recovery_day);
    WIRE_TEXT(wire, devices->code);
}

static void code_progress(Wire *wire, PlayerProgress *progress) {
    wire_u8(wire, &progress->look);
    wire_bool(wire, &progress->sets_look);
    if (wire->reading) {
        progress->days = day_set_read(&wire->reader);
    } else {
        day_set_write(&wire->writer, &progress->days);
    }
}

/* This and the next fail for a type that their side does not send. */
static void code_from_client(Wire *wire, Message *message) {
    switch (message->type) {
    case MSG_HELLO:
        WIRE_TEXT(wire, message->hello.name);
        WIRE_ENUM(wire, message->hello.kind, DEVICE_KIND_COUNT);
        wire_bool(wire, &message->hello.is_remembered);
        WIRE_TEXT(wire, message->hello.invite);
        break;
    case MSG_DEVICE_ACTION:
        code_device_action(wire, &message->device_action);
        break;
    case MSG_SHARE_PROGRESS:
        code_progress(wire, &message->progress);
        break;
    case MSG_RENAME:
        WIRE_TEXT(wire, message->name);
        break;
    case MSG_SUBMIT:
        code_blob(wire, &message->blob);
        break;
    case MSG_ASK_BOARD:
    case MSG_ASK_STANDINGS:
        code_ask_board(wire, &message->ask_board);
        break;
    case MSG_ASK_GHOSTS:
        code_ask_ghosts(wire, &message->ask_ghosts);
        break;
    case MSG_ASK_RUN:
        wire_fixed(wire, message->run.bytes, RUN_ID_SIZE);
        break;
    case MSG_ASK_LEVEL:
    case MSG_TOWER_WORD:
        WIRE_TEXT(wire, message->course);
        break;
    case MSG_WATCH:
        WIRE_TEXT(wire, message->watch.course);
        WIRE_TEXT(wire, message->watch.runner);
        break;
    case MSG_ASK_DAILY:
        wire_i32(wire, &message->day);
        break;
    case MSG_LIVE_START:
        code_live_start(wire, &message->live_start);
        break;
    case MSG_LIVE_INPUTS:
        code_inputs(wire, &message->inputs);
        break;
    case MSG_LIVE_END:
        code_live_end(wire, &message->live_end);
        break;
    case MSG_ROOM_ACTION:
        WIRE_ENUM(wire, message->room_action.verb, ROOM_VERB_COUNT);
        WIRE_TEXT(wire, message->room_action.text);
        wire_u32(wire, &message->room_action.number, UINT32_MAX);
        break;
    case MSG_REPORT:
        code_report(wire, &message->report);
        break;
    case MSG_ASK_LEVELS:
    case MSG_ASK_ACTIVITY:
    case MSG_CANCEL:
        break;
    case MSG_PIECE:
        code_piece(wire, &message->piece);
        break;
    default:
        wire_require(wire, false);
    }
}

static void code_from_server(Wire *wire, Message *message, MessageLists *lists) {
    switch (message->type) {
    case MSG_PIECE:
        code_piece(wire, &message->piece);
        break;
    case MSG_WELCOME:
    case MSG_WELCOME_CHANGED:
        code_welcome(wire, &message->welcome);
        break;
    case MSG_NAMED:
        code_named(wire, &message->named);
        break;
    case MSG_VERDICT:
    case MSG_DAILY_VERDICT:
        code_verdict(wire, &message->verdict);
        break;
    case MSG_BOARD:
        code_board(wire, &message->board, lists);
        break;
    case MSG_GHOST:
        code_row(wire, &message->ghost.row);
        code_blob(wire, &message->ghost.blob);
        break;
    case MSG_LEVELS:
        WIRE_LIST(wire, message->levels.entries, message->levels.count, code_level_entry,
                  lists->levels);
        break;
    case MSG_LEVEL:
        code_blob(wire, &message->blob);
        break;
    case MSG_EVENTS:
        WIRE_LIST(wire, message->events.items, message->events.count, code_event, lists->events);
        break;
    case MSG_STANDINGS:
        code_standings(wire, &message->standings, lists);
        break;
    case MSG_DAILY:
        code_daily(wire, &message->daily);
        break;
    case MSG_FAILURE:
    case MSG_GOODBYE:
        wire_bool(wire, &message->failure.retry);
        code_why(wire, &message->failure.why);
        break;
    case MSG_LIVE_STATUS:
        code_live_status(wire, &message->live_status);
        break;
    case MSG_BROADCAST:
        WIRE_TEXT(wire, message->course);
        break;
    case MSG_RIVALS:
        WIRE_LIST(wire, message->rivals.news, message->rivals.count, code_rival_news, lists->news);
        break;
    case MSG_ROOM:
        code_room(wire, &message->room, lists);
        break;
    case MSG_ELSEWHERE:
        code_route(wire, &message->route);
        wire_require(wire, message->route.prefix[0] && message->route.address[0]);
        break;
    case MSG_ACTIVITY:
        code_activity(wire, &message->activity, lists);
        break;
    case MSG_EMOTE:
        WIRE_TEXT(wire, message->emote.name);
        WIRE_ENUM(wire, message->emote.emote, EMOTE_COUNT);
        break;
    case MSG_PROGRESS:
        code_progress(wire, &message->progress);
        break;
    case MSG_DEVICES:
        code_devices(wire, &message->devices, lists);
        break;
    default:
        wire_require(wire, message->type == MSG_DONE);
    }
}

static void code_head(Wire *wire, Message *message) {
    WIRE_ENUM(wire, message->type, MSG_TYPE_COUNT);
    wire_u32(wire, &message->request, UINT32_MAX);
}

size_t message_write(const Message *message, uint8_t data[PROTO_MAX_MESSAGE]) {
    Wire wire = {.writer = bytes_writer(data, PROTO_MAX_MESSAGE)};
    Message copy = *message;
    MessageLists lists;
    code_head(&wire, &copy);
    if (message->type < MSG_PIECE) {
        code_from_client(&wire, &copy);
    } else {
        code_from_server(&wire, &copy, &lists);
    }
    assert(!wire.writer.failed);
    return wire.writer.size;
}

static Wire start_reading(Message *message, const uint8_t *data, size_t size) {
    Wire wire = {.reading = true, .reader = bytes_reader(data, size)};
    memset(message, 0, sizeof *message);
    wire_require(&wire, size <= PROTO_MAX_MESSAGE);
    code_head(&wire, message);
    return wire;
}

bool message_read_from_client(Message *message, const uint8_t *data, size_t size) {
    Wire wire = start_reading(message, data, size);
    code_from_client(&wire, message);
    return bytes_finished(&wire.reader);
}

bool message_read_from_server(Message *message, MessageLists *lists, const uint8_t *data,
                              size_t size) {
    Wire wire = start_reading(message, data, size);
    wire.cleans_text = true;
    code_from_server(&wire, message, lists);
    return bytes_finished(&wire.reader);
}

Why message_why(const char *reason, const char *format, ...) {
    AUTO_FREE char *detail = TEXT_FORMAT_ARGUMENTS(format);
    Why why = {0};
    MESSAGE_SET_TEXT(why.reason, reason);
    MESSAGE_SET_TEXT(why.detail, detail);
    return why;
}
