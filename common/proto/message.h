/* Every message between a client and a server, and its bytes. docs/protocol.md tells the whole
 * conversation.
 *
 * A client numbers its requests from 1, and each answer carries that number. Any request may be
 * answered by MSG_FAILURE instead, but for a run, which always gets MSG_VERDICT. Text is UTF-8. */
#pragma once

#include "proto/bounds.h"
#include "proto/day_set.h"
#include "proto/device.h"
#include "proto/event.h"
#include "proto/ids.h"
#include "proto/invite.h"
#include "proto/report.h"

/* These values are sent, so a new type goes at the end of its side: a client's below MSG_PIECE, and
 * a server's above. Each comment gives the member of Message that the type uses. */
typedef enum {
    /* From a client. */
    MSG_HELLO,          /* hello: first and once; answered by MSG_WELCOME */
    MSG_RENAME,         /* name: answered by MSG_NAMED */
    MSG_SUBMIT,         /* blob: a run's canonical content; answered by MSG_VERDICT */
    MSG_ASK_BOARD,      /* ask_board: answered by MSG_BOARD */
    MSG_ASK_GHOSTS,     /* ask_ghosts: answered by any number of MSG_GHOST, then MSG_DONE */
    MSG_ASK_RUN,        /* run: answered by one MSG_GHOST, then MSG_DONE */
    MSG_ASK_LEVELS,     /* answered by any number of MSG_LEVELS, then MSG_DONE */
    MSG_ASK_LEVEL,      /* course: answered by MSG_LEVEL, then MSG_DONE */
    MSG_ASK_DAILY,      /* day, which may be DAY_TODAY: answered by MSG_DAILY */
    MSG_CANCEL,         /* no more ghosts for this request; a blob under way is still finished */
    MSG_LIVE_START,     /* live_start: ends any other run; answered by MSG_LIVE_STATUS */
    MSG_LIVE_INPUTS,    /* inputs: the next keys of the live run */
    MSG_LIVE_END,       /* live_end, under the request of its MSG_LIVE_START */
    MSG_WATCH,          /* watch: no answer */
    MSG_ROOM_ACTION,    /* room_action: answered by MSG_ROOM or MSG_ELSEWHERE */
    MSG_DEVICE_ACTION,  /* device_action: answered by MSG_DEVICES */
    MSG_ASK_ACTIVITY,   /* answered by MSG_ACTIVITY */
    MSG_ASK_STANDINGS,  /* ask_board, with an event's name: answered by MSG_STANDINGS */
    MSG_SHARE_PROGRESS, /* progress: answered by MSG_PROGRESS */
    MSG_REPORT,         /* report: answered by MSG_DONE */
    MSG_TOWER_WORD,     /* course: a tower as it was typed; no answer */

    /* From either. */
    MSG_PIECE = 63, /* piece: see pieces.h */

    /* From a server. */
    MSG_WELCOME,       /* welcome */
    MSG_NAMED,         /* named: also unasked, when a moderator or another device renames */
    MSG_VERDICT,       /* verdict: on the whole run and the open board */
    MSG_DAILY_VERDICT, /* verdict: of the live part, on the daily board; answers the start */
    MSG_BOARD,         /* board */
    MSG_GHOST,         /* ghost: a run's canonical content */
    MSG_LEVELS,        /* levels: those that the server ranks besides the built-in ones */
    MSG_LEVEL,         /* blob: as content_write_course() writes it, then title and author */
    MSG_DAILY,         /* daily: also unasked, when the server's day changes */
    MSG_DONE,
    MSG_FAILURE,         /* failure */
    MSG_LIVE_STATUS,     /* live_status: again, to the same request, if the run stops counting */
    MSG_BROADCAST,       /* course: that of the rivals from here on, or ""; empties all slots */
    MSG_RIVALS,          /* rivals */
    MSG_ROOM,            /* room: also unasked, whenever the room changes */
    MSG_GOODBYE,         /* failure: why the server is about to close the connection */
    MSG_DEVICES,         /* devices: also unasked, when another of the player's changes them */
    MSG_ACTIVITY,        /* activity */
    MSG_EMOTE,           /* emote: unasked, to all in the room */
    MSG_STANDINGS,       /* standings */
    MSG_EVENTS,          /* events: unasked, after a welcome if there are any, and on a change */
    MSG_WELCOME_CHANGED, /* welcome, with an empty `named`: unasked, after a change of settings */
    MSG_PROGRESS,        /* progress: that of all the player's devices */
    MSG_ELSEWHERE,       /* route: the room is on another server, so ask again there */
    MSG_TYPE_COUNT,
} MessageType;

/* Borrowed bytes. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Piece;

typedef struct {
    size_t size; /* of the whole */
    Piece first;
} BlobHead;

/* Why something was not done. Both are "" if it was. */
typedef struct {
    char reason[PROTO_REASON_SIZE]; /* one word for scripts: "copied", "busy" */
    char detail[PROTO_DETAIL_SIZE]; /* for people */
} Why;

typedef struct {
    bool retry; /* the cause may pass */
    Why why;
} Failure;

typedef struct {
    char name[PROTO_NAME_SIZE]; /* to take, or "" to keep theirs; a new player's is generated */
    DeviceKind kind;
    /* The name is from an earlier session. A player who has joined devices keeps theirs, since
     * another device may have changed it. */
    bool is_remembered;
    char invite[DEVICE_CODE_SIZE]; /* see invite.h; only a newcomer to a private server needs one */
} Hello;

typedef struct {
    char name[PROTO_NAME_SIZE]; /* that the player has now */
    Why why;                    /* it is not the one asked for */
} Named;

/* Where browsers find a server's game. All is empty if none on another machine can. */
typedef struct {
    char url[PROTO_URL_SIZE];  /* the operator's word for it */
    char host[PROTO_URL_SIZE]; /* or else plain HTTP here; "" for the host that was connected to */
    uint32_t port;
    uint32_t game_port; /* of UDP, for desktops that are given a link; or 0 */
} SiteAddress;

/* The way to one among several servers that share their boards and their key. */
typedef struct {
    char prefix[PROTO_PREFIX_SIZE]; /* that its rooms' codes begin with; a browser asks for that */
    char address[PROTO_ADDRESS_SIZE]; /* HOST:PORT, for a desktop */
} ServerRoute;

typedef struct {
    char server_name[PROTO_NAME_SIZE];
    Named named;
    SiteAddress site;
    char motd[PROTO_MOTD_SIZE];      /* the message of the day, or "" */
    char featured[COURSE_NAME_SIZE]; /* a course as people type it, or "" */
    /* To this server. Its prefix is "" if there are no others, and its address if the one that was
     * connected to will do. */
    ServerRoute route;
} Welcome;

typedef enum {
    VERDICT_STORED,
    VERDICT_DUPLICATE,
    VERDICT_NOT_BEST,
    VERDICT_REFUSED,
    VERDICT_RETRY, /* the only one that is not final */
    VERDICT_STATUS_COUNT
} VerdictStatus;
extern const char *const verdict_status_names[VERDICT_STATUS_COUNT];

typedef struct {
    VerdictStatus status;
    Why why;
    uint32_t tick; /* where a refusal found its fault, or 0 */
    /* The rest holds unless the status is VERDICT_REFUSED or VERDICT_RETRY. */
    RunId run;
    RunResult result; /* by the server's own simulation */
    uint32_t rank;    /* of the player's best, from 1; 0 if they have none */
    uint32_t total;
    bool live;
    /* The same on the board of an event that took the run, or else "". */
    char event_board[COURSE_NAME_SIZE];
    uint32_t event_rank, event_total;
} Verdict;

/* A board is named as people type a course: "rush:42@1", "level:cave", "daily", "event:cup:1". */
typedef struct {
    char board[COURSE_NAME_SIZE];
    bool around_me; /* centre on the player's row if they have one, instead of using `offset` */
    uint32_t offset, limit;
} AskBoard;

typedef struct {
    uint32_t rank;
    RunId run;
    int32_t height_px;
    uint32_t ticks;
    RunOrigin origin;
    char name[PROTO_NAME_SIZE];
    bool live;
    bool mine;
    uint8_t look; /* that its player wears now */
} BoardRow;

typedef struct {
    char name[COURSE_NAME_SIZE]; /* with "daily" made a date */
    SimMode mode;
    uint32_t total;
    uint32_t own_rank; /* or 0 */
    const BoardRow *rows;
    size_t count;
} BoardPage;

typedef enum {
    GHOSTS_RIVALS, /* the player's best, the leader, and those just above the player (or the last
                      rows, for a player with no rank) */
    GHOSTS_TOP,
    GHOSTS_FIELD, /* from all over the board, and most densely around the player */
    GHOSTS_OWN,   /* the player's newest bests, on any board; the one that is named is ignored */
    GHOSTS_CHOICE_COUNT
} GhostChoice;

typedef struct {
    char board[COURSE_NAME_SIZE];
    GhostChoice choice;
    uint32_t limit;
} AskGhosts;

typedef struct {
    BoardRow row; /* its rank is 0 if it is no longer its player's best */
    BlobHead blob;
} GhostHead;

typedef struct {
    char course[COURSE_NAME_SIZE]; /* Course.id */
    char title[COURSE_TITLE_SIZE], author[COURSE_AUTHOR_SIZE];
} LevelEntry;

typedef struct {
    const LevelEntry *entries;
    size_t count;
} LevelList;

typedef struct {
    int32_t day; /* UTC days since 1970-01-01 */
    uint32_t rules_id;
    uint64_t seed;
    uint32_t left_ms; /* until it closes; 0 for a past day */
    SimMode mode;
} Daily;

typedef struct {
    char name[EVENT_NAME_SIZE];
    char title[EVENT_TITLE_SIZE];
    bool live_only;
    EventKind kind;
    EventPhase phase;
    uint32_t opens_in_s, closes_in_s; /* 0 once it has */
} EventInfo;

typedef struct {
    const EventInfo *items; /* those that are open, then upcoming, then the latest that are over */
    size_t count;
} EventList;

typedef struct {
    char course[COURSE_NAME_SIZE]; /* Course.id, or "" while it is secret */
    uint32_t own_place;            /* or 0 */
} EventCourse;

typedef struct {
    uint32_t rank;
    char name[PROTO_NAME_SIZE];
    bool held; /* a moderator has yet to release one of its results */
    uint32_t points;
} StandingRow;

typedef struct {
    EventInfo event;
    const EventCourse *courses;
    size_t course_count;
    uint32_t total;
    uint32_t own_rank, own_points; /* or 0 */
    const StandingRow *rows;
    size_t count;
} StandingsPage;

/* Sent again on a new connection, and followed by all keys from the first, it resumes the run. */
typedef struct {
    uint8_t nonce[PROTO_NONCE_SIZE];
    char course[COURSE_NAME_SIZE]; /* Course.id, also of a daily's tower */
    RunOrigin origin;
    bool daily;      /* it is meant for the daily board */
    uint32_t round;  /* of the room that it races in, or 0 */
    uint32_t age_ms; /* how long ago the run began: 0 unless the start is sent late, or again */
} LiveStart;

typedef enum {
    LIVE_FINISHED, /* judge the run: answered by MSG_VERDICT, `retry` if it must be uploaded */
    LIVE_PAUSED,
    LIVE_ABANDONED,
    LIVE_ENDING_COUNT
} LiveEnding;

typedef struct {
    LiveEnding how;
    RunResult claim; /* of LIVE_FINISHED */
} LiveEnd;

/* A client streams until its run ends or pauses, whether or not the run still counts. */
typedef struct {
    bool counting;
    Why why;          /* it does not */
    uint32_t tick;    /* where the live part ended */
    uint32_t send_ms; /* how often to send keys: a busy server asks for fewer messages */
} LiveStatus;

/* News of one slot. A late joiner gets a run's keys from its first tick, over several messages. */
typedef struct {
    uint8_t slot;               /* below PROTO_MAX_RACERS */
    bool begins;                /* a new run takes the slot, before these inputs */
    bool ends;                  /* no more inputs follow these */
    char name[PROTO_NAME_SIZE]; /* if it begins */
    uint8_t look;               /* likewise */
    Inputs inputs;              /* at most PROTO_MAX_SPANS */
} RivalNews;

typedef struct {
    const RivalNews *news;
    size_t count; /* at most 2 * PROTO_MAX_RACERS: a slot may end and begin again */
} Rivals;

typedef enum {
    ROOM_CREATE, /* on the course in `text` */
    ROOM_JOIN,   /* by the code in `text`; as a watcher if it is full */
    ROOM_WATCH,  /* by the code in `text`, without racing */
    ROOM_LEAVE,
    ROOM_READY, /* the countdown starts when all racers are ready, and there are two or more */
    ROOM_UNREADY,
    ROOM_SET_COURSE, /* the host changes to the course in `text` */
    ROOM_START,      /* the host starts the match, ready or not */
    ROOM_SET_HEAT,   /* the host makes heats last `number` seconds */
    ROOM_SET_LISTED, /* the host puts the room among the open ones, or with `number` 0 takes it out
                      */
    ROOM_GIVE_UP,    /* no more attempts in this heat; the best so far stands */
    ROOM_EMOTE,      /* `number` is an Emote. Only a refusal is answered */
    ROOM_VERB_COUNT
} RoomVerb;

typedef struct {
    RoomVerb verb;
    char text[COURSE_NAME_SIZE];
    uint32_t number;
} RoomAction;

typedef enum {
    ROOM_LOBBY, /* with the score of the last match, if there was one */
    ROOM_COUNTDOWN,
    ROOM_RACING, /* also just after a heat's time is up, while the last keys arrive */
    ROOM_BREAK,  /* between two heats */
    ROOM_PHASE_COUNT
} RoomPhase;

typedef struct {
    RunResult result; /* of their best attempt in the latest heat */
    uint32_t place;   /* in that heat, from 1; 0 without a result */
    uint32_t wins;
    uint32_t rank; /* in the match, from 1; 0 if they had no part in it */
    char name[PROTO_NAME_SIZE];
    bool is_me, is_host;
    bool ready;
    bool racing; /* in the heat that is counting down or under way, and has not given up */
    bool away;   /* they have left, and their score is kept */
    uint8_t look;
} RoomMember;

typedef struct {
    char code[PROTO_ROOM_CODE_SIZE]; /* "" if the player is in no room */
    char course[COURSE_NAME_SIZE];   /* Course.id */
    RoomPhase phase;
    uint32_t round;      /* counts the heats of all the room's matches, as each countdown starts */
    uint32_t ends_in_ms; /* until that heat's time is up */
    uint32_t watchers;   /* those who are not among the members */
    const RoomMember *members; /* in the order of joining */
    size_t count;              /* at most PROTO_MAX_RACERS */
    uint32_t heat;             /* of this match, from 1 */
    uint32_t heat_s;           /* how long each lasts */
    bool listed;
} RoomView;

typedef enum {
    EMOTE_NICE,
    EMOTE_OOPS,
    EMOTE_HELLO,
    EMOTE_GOOD_GAME,
    EMOTE_COUNT
} Emote;

typedef struct {
    char name[PROTO_NAME_SIZE];
    Emote emote;
} EmoteNews;

typedef struct {
    char code[PROTO_ROOM_CODE_SIZE];
    char course[COURSE_NAME_SIZE]; /* Course.id */
    char host[PROTO_NAME_SIZE];
    bool in_match;
    uint32_t racers;
} OpenRoom;

typedef struct {
    char name[PROTO_NAME_SIZE];
} Visitor;

/* What goes on at a server. Each list has its first PROTO_MAX_LISTED. */
typedef struct {
    const OpenRoom *rooms; /* that are listed and have a free seat, this server's first */
    size_t room_count;
    /* The other players who are connected. Only a game on the server's own machine is told. */
    const Visitor *visitors;
    size_t visitor_count;
    uint32_t visitor_total;
} Activity;

typedef enum {
    DEVICES_LIST,
    DEVICES_MAKE_JOIN_CODE, /* each kind of code replaces the player's last */
    DEVICES_MAKE_RECOVERY_CODE,
    DEVICES_ENTER_CODE, /* the player becomes part of the code's, and is told to connect again */
    DEVICES_REMOVE,
    DEVICES_VERB_COUNT
} DeviceVerb;

typedef struct {
    DeviceVerb verb;
    char code[2 * DEVICE_CODE_SIZE]; /* to enter, in any spelling */
    PlayerKey key;                   /* of the device to remove */
} DeviceAction;

typedef struct {
    PlayerKey key;
    DeviceKind kind;
    int32_t joined_day, seen_day; /* UTC days since 1970-01-01 */
    bool is_me;
} DeviceEntry;

typedef struct {
    const DeviceEntry *entries; /* in the order of joining */
    size_t count;
    int32_t recovery_day;        /* when the recovery code was made, or 0 if there is none */
    char code[DEVICE_CODE_SIZE]; /* that the request made, or "". It cannot be asked for again */
} DeviceList;

typedef struct {
    uint8_t look;   /* a Look of view/looks.h. A server only passes it on */
    bool sets_look; /* from a client; otherwise the server keeps the one that it has */
    DaySet days;    /* on which the daily was played */
} PlayerProgress;

typedef struct {
    char course[COURSE_NAME_SIZE]; /* whose runners to be shown, or "" for none */
    char runner[PROTO_NAME_SIZE];  /* whose present run is to be shown first, or "" */
} Watch;

/* Reasons of MSG_GOODBYE. The device is another player when it connects again. */
#define REASON_DEVICE_JOINED "device_joined"
#define REASON_DEVICE_REMOVED "device_removed"
/* Another: the server has taken no notice of any run since the last that it let end. */
#define REASON_DRAINING "draining"
#define REASON_CLOSING "closing"

typedef struct {
    MessageType type;
    uint32_t request; /* 0 if it neither is nor answers one */
    union {
        Hello hello;
        char name[PROTO_NAME_SIZE];
        char course[COURSE_NAME_SIZE];
        BlobHead blob;
        AskBoard ask_board;
        AskGhosts ask_ghosts;
        RunId run;
        int32_t day;
        LiveStart live_start;
        Inputs inputs;
        LiveEnd live_end;
        Watch watch;
        RoomAction room_action;
        DeviceAction device_action;
        Report report;
        Piece piece;
        Welcome welcome;
        Named named;
        Verdict verdict;
        BoardPage board;
        GhostHead ghost;
        LevelList levels;
        Daily daily;
        EventList events;
        StandingsPage standings;
        Failure failure;
        LiveStatus live_status;
        Rivals rivals;
        RoomView room;
        ServerRoute route;
        DeviceList devices;
        PlayerProgress progress;
        Activity activity;
        EmoteNews emote;
    };
} Message;

/* Where a server's message keeps its list once it is read. */
typedef union {
    BoardRow rows[PROTO_MAX_ROWS];
    EventInfo events[PROTO_MAX_EVENTS];
    struct {
        EventCourse courses[EVENT_MAX_COURSES];
        StandingRow rows[PROTO_MAX_ROWS];
    } standings;
    LevelEntry levels[PROTO_MAX_LEVELS];
    RivalNews news[2 * PROTO_MAX_RACERS];
    RoomMember members[PROTO_MAX_RACERS];
    DeviceEntry devices[PROTO_MAX_DEVICES];
    struct {
        OpenRoom rooms[PROTO_MAX_LISTED];
        Visitor visitors[PROTO_MAX_LISTED];
    } activity;
} MessageLists;

/* Returns the size. The message must be within the limits, and fit. */
size_t message_write(const Message *message, uint8_t data[PROTO_MAX_MESSAGE]);

/* False unless the bytes are exactly one message that this side may send, within the limits. The
 * message borrows from `data` and `lists`. A client's text may be any bytes but NUL; a server's is
 * made printable. */
bool message_read_from_client(Message *message, const uint8_t *data, size_t size);
bool message_read_from_server(Message *message, MessageLists *lists, const uint8_t *data,
                              size_t size);

/* Fills a text field, cutting between characters if it must. */
#define MESSAGE_SET_TEXT(field, text) text_store(field, sizeof(field), text)

Why message_why(const char *reason, const char *format, ...) PRINTF_LIKE(2, 3);
