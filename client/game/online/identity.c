/* The player's name, and moving their identity between machines. */
#include "game/online/parts.h"

#include "net/profile_folder.h"

typedef struct {
    Online *online;
    bool importing;
    char *path;
    Error *error;
} MoveJob;

void online_rename(Online *online, const char *name) {
    MESSAGE_SET_TEXT(online->chosen_name, name);
    online->has_asked_name = false;
    if (online->session) {
        Message request = {.type = MSG_RENAME};
        MESSAGE_SET_TEXT(request.name, name);
        online->rename_request = session_ask(online->session, request);
    }
}

/* A name is asked of each server once, so that reconnecting does not undo a moderator's work. */
Hello identity_part_hello(const Online *online) {
    Hello hello = {0};
    MESSAGE_SET_TEXT(hello.name, online->has_asked_name ? "" : online->chosen_name);
    return hello;
}

void identity_part_hear(Online *online, const Message *message) {
    if (message->type == MSG_FAILURE && online->rename_request != 0 &&
        message->request == online->rename_request) {
        notices_say(&online->notices, NOTICE_NAMED, true, "%s", message->failure.why.detail);
    }
    if (message->type != MSG_WELCOME && message->type != MSG_NAMED) {
        return;
    }
    const Named *named = message->type == MSG_NAMED ? &message->named : &message->welcome.named;
    bool refused = named->why.reason[0] != '\0';
    MESSAGE_SET_TEXT(online->status.name, named->name);
    online->has_asked_name = true;
    if (refused || message->type == MSG_NAMED) {
        notices_say(&online->notices, NOTICE_NAMED, refused, "%s", named->why.detail);
    }
}

static void move(void *data) {
    MoveJob *job = data;
    (job->importing ? profile_folder_import : profile_folder_export)(job->online->folder, job->path,
                                                                     &job->error);
}

static void finish_move(void *data) {
    MoveJob *job = data;
    Online *online = job->online;
    if (job->error) {
        notices_say(&online->notices, NOTICE_IDENTITY, true, "%s", job->error->message);
    } else if (job->importing) {
        notices_say(&online->notices, NOTICE_IDENTITY, false, "You now play as the identity in %s",
                    job->path);
        online->chosen_name[0] = '\0';
        online_start_over(online);
    } else {
        notices_say(&online->notices, NOTICE_IDENTITY, false,
                    "Your identity is in %s. Keep it private", job->path);
    }
    error_clear(&job->error);
    free(job->path);
    free(job);
}

static void start_move(Online *online, bool importing, const char *path) {
    MoveJob job = {.online = online, .importing = importing, .path = text_copy(path)};
    worker_add(online->worker, move, finish_move, memory_copy(&job, sizeof job));
}

void online_export_identity(Online *online, const char *path) {
    start_move(online, false, path);
}

void online_import_identity(Online *online, const char *path) {
    start_move(online, true, path);
}
