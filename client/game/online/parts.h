/* The inside of an Online. online.c owns the connection and tells each part what happens to it. */
#pragma once

#include "game/online/back_off.h"
#include "game/online/live_ghost.h"
#include "game/online/outbox.h"
#include "game/online/query.h"
#include "game/online/room.h"
#include "game/online/uplink.h"
#include "proto/session.h"

/* run.c */
typedef struct StreamedRun StreamedRun;
typedef struct {
    GQueue unconfirmed;  /* of StreamedRun, oldest first: those that a new connection must hear */
    StreamedRun *latest; /* the one among them that the player is told about, or NULL */
    int64_t offline_us;  /* when the last connection was lost */
    int64_t hurry_us;    /* when next to cut the back-off short */
    char why_not_live[PROTO_DETAIL_SIZE];
    Run *finished; /* the last to be finished live, and the request of its start */
    uint32_t finished_request;
} RunPart;

/* post.c */
typedef struct {
    BackOff back_off;
    int64_t resume_us, save_again_us;
} PostPart;

/* daily.c */
typedef struct {
    OnlineDaily today;
    OnlineQuery *query;
    bool in_doubt; /* `today` may have closed early */
    int64_t ask_us;
} DailyPart;

/* rivals.c */
typedef struct {
    Course *watched;
    char stage[COURSE_NAME_SIZE]; /* the course that the server's news is of */
    bool on_stage;                /* it is the watched one */
    LiveGhost *ghosts[PROTO_MAX_RACERS];
    uint32_t last_id;
} RivalsPart;

/* room.c */
typedef struct {
    OnlineRoom room;
    RoomMember members[PROTO_MAX_RACERS];
    OnlineQuery *course_query;
    RoomAction next; /* to be sent on connecting, if has_next */
    bool has_next;
    uint32_t request; /* of the last action */
    uint32_t rejoin_request;
} RoomPart;

struct Online {
    char *folder;
    Worker *worker;
    Uplink *uplink;
    UplinkTarget target;
    Session *session; /* NULL unless connected */
    int64_t now_us;
    bool changed, has_more;

    OnlineStatus status;
    char *address, *problem, *goodbye; /* the last is what the server said before it closed */
    char share_address[NET_ADDRESS_TEXT_SIZE];
    char destination[ONLINE_DESTINATION_SIZE];
    char chosen_name[PROTO_NAME_SIZE];
    bool has_asked_name; /* of this server */
    uint32_t rename_request;
    Notices notices;
    Outbox *outbox;

    RunPart run;
    PostPart post;
    GQueue queries; /* that are waiting: see query.c */
    DailyPart daily;
    RivalsPart rivals;
    RoomPart room;
};

/* Drops the connection and all that was learnt from it, and connects to the target afresh. */
void online_start_over(Online *online);

/* The session's listener, and the work that follows its messages. */
void online_hear(void *context, const Message *message, Blob *blob);
void online_update_parts(Online *online);
/* Frees all but the uplink, the worker, the outbox and the notices. */
void online_clear_parts(Online *online);

Hello identity_part_hello(const Online *online);
void identity_part_hear(Online *online, const Message *message);

void run_part_connected(Online *online);
void run_part_disconnected(Online *online);
void run_part_hear(Online *online, const Message *message);
void run_part_update(Online *online);
/* True if keys, or an attempt to connect, will soon be due. */
bool run_part_is_busy(const Online *online);
/* The runs so far will not be heard by this server after all. */
void run_part_give_up(Online *online);
void run_part_clear(Online *online);

/* Returns the letter, to which a live run gives its request. */
Letter *post_part_add(Online *online, Run *run, const char *destination);
void post_part_start(Online *online);
void post_part_disconnected(Online *online);
void post_part_hear(Online *online, const Message *message);
void post_part_update(Online *online);

void query_part_disconnected(Online *online);
void query_part_hear(Online *online, const Message *message, Blob *blob);
void query_part_update(Online *online);

void daily_part_hear(Online *online, const Message *message);
void daily_part_update(Online *online);
void daily_part_clear(Online *online);

/* As online_watch(), without telling the server. True if it is another course. */
bool rivals_part_choose(Online *online, Course *course);
void rivals_part_connected(Online *online);
void rivals_part_disconnected(Online *online);
void rivals_part_hear(Online *online, const Message *message);
void rivals_part_update(Online *online);

void room_part_connected(Online *online);
void room_part_disconnected(Online *online);
void room_part_hear(Online *online, const Message *message);
void room_part_update(Online *online);
void room_part_clear(Online *online);
