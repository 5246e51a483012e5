#include "proto/session.h"

#include "proto/blob.h"

typedef struct {
    uint32_t request;
    GBytes *content;
} Upload;

typedef struct {
    uint32_t request; /* 0 unless a run is live */
    uint32_t send_ms;
    int64_t sent_ms;
    Span unsent[PROTO_MAX_SPANS];
    size_t unsent_count;
} LiveStream;

struct Session {
    Link link;
    SessionListener listener;
    uint32_t last_request;

    GQueue uploads; /* of Upload, not yet begun */
    BlobSender upload;
    uint32_t upload_request;

    BlobReceiver download;
    Message download_head;

    LiveStream live;
};

static void upload_free(void *data) {
    Upload *upload = data;
    g_bytes_unref(upload->content);
    g_free(upload);
}

Session *session_new(Link link, SessionListener listener, const Hello *hello) {
    Session *session = g_new0(Session, 1);
    session->link = link;
    session->listener = listener;
    session->live.send_ms = PROTO_DEFAULT_SEND_MS;
    session_ask(session, (Message){.type = MSG_HELLO, .hello = *hello});
    return session;
}

void session_free(Session *session) {
    g_queue_clear_full(&session->uploads, upload_free);
    blob_sender_clear(&session->upload);
    blob_receiver_clear(&session->download);
    g_free(session);
}

uint32_t session_ask(Session *session, Message request) {
    request.request = ++session->last_request;
    link_send(&session->link, &request);
    return request.request;
}

void session_cancel(Session *session, uint32_t request) {
    link_send(&session->link, &(Message){.type = MSG_CANCEL, .request = request});
}

static bool send_next_piece(Session *session) {
    Message message = {.type = MSG_PIECE, .request = session->upload_request};
    if (!blob_sender_next(&session->upload, &message.piece)) {
        Upload *upload = g_queue_pop_head(&session->uploads);
        if (!upload) {
            return false;
        }
        session->upload_request = upload->request;
        message = (Message){.type = MSG_SUBMIT,
                            .request = upload->request,
                            .blob = blob_sender_start(&session->upload, upload->content)};
        upload_free(upload);
    }
    link_send(&session->link, &message);
    return true;
}

static void send_pieces(Session *session) {
    while (session_is_uploading(session) &&
           session->link.backlog(session->link.context) < PROTO_BULK_BACKLOG &&
           send_next_piece(session)) {
    }
}

uint32_t session_submit(Session *session, GBytes *content) {
    Upload upload = {.request = ++session->last_request, .content = g_bytes_ref(content)};
    g_queue_push_tail(&session->uploads, g_memdup2(&upload, sizeof upload));
    send_pieces(session);
    return upload.request;
}

bool session_is_uploading(const Session *session) {
    return session->upload.bytes || session->uploads.length > 0;
}

static void send_keys(Session *session) {
    LiveStream *live = &session->live;
    if (live->unsent_count > 0) {
        Inputs inputs = {.spans = live->unsent, .count = live->unsent_count};
        link_send(&session->link, &(Message){.type = MSG_LIVE_INPUTS, .inputs = inputs});
        live->unsent_count = 0;
    }
}

uint32_t session_live_start(Session *session, const LiveStart *start, int64_t now_ms) {
    session_live_end(session, LIVE_ABANDONED, NULL);
    session->live.sent_ms = now_ms;
    session->live.request =
        session_ask(session, (Message){.type = MSG_LIVE_START, .live_start = *start});
    return session->live.request;
}

void session_live_keys(Session *session, SimKeys keys, uint32_t ticks) {
    LiveStream *live = &session->live;
    if (live->request == 0) {
        return;
    }
    if (live->unsent_count > 0 && span_keys(live->unsent[live->unsent_count - 1]) == keys) {
        ticks += span_ticks(live->unsent[--live->unsent_count]);
    }
    while (ticks > 0) {
        if (live->unsent_count == PROTO_MAX_SPANS) {
            send_keys(session);
        }
        uint32_t part = MIN(ticks, SPAN_MAX_TICKS);
        live->unsent[live->unsent_count++] = span_make(keys, part);
        ticks -= part;
    }
}

void session_live_end(Session *session, LiveEnding how, const RunResult *claim) {
    if (session->live.request == 0) {
        return;
    }
    send_keys(session);
    LiveEnd end = {.how = how, .claim = claim ? *claim : (RunResult){0}};
    link_send(&session->link,
              &(Message){.type = MSG_LIVE_END, .request = session->live.request, .live_end = end});
    session->live.request = 0;
}

void session_update(Session *session, int64_t now_ms) {
    LiveStream *live = &session->live;
    if (live->unsent_count > 0 && now_ms - live->sent_ms >= live->send_ms) {
        live->sent_ms = now_ms;
        send_keys(session);
    }
    send_pieces(session);
}

static bool receive_part_of_blob(Session *session, const Message *message) {
    g_autoptr(GBytes) whole = NULL;
    bool valid = false;
    if (message->type == MSG_PIECE) {
        valid = blob_receiver_add(&session->download, message->piece, &whole);
    } else {
        Message *head = &session->download_head;
        *head = *message;
        BlobHead *blob = head->type == MSG_GHOST ? &head->ghost.blob : &head->blob;
        valid = blob_receiver_start(&session->download, blob, &whole);
        blob->first = (Piece){0}; /* its bytes are gone by the time the rest has come */
    }
    if (whole) {
        session->listener.receive(session->listener.context, &session->download_head, whole);
    }
    return valid;
}

bool session_receive(Session *session, const uint8_t *data, size_t size) {
    Message message;
    MessageLists lists;
    if (!message_read_from_server(&message, &lists, data, size)) {
        return false;
    }
    if (message.type == MSG_GHOST || message.type == MSG_LEVEL || message.type == MSG_PIECE) {
        return receive_part_of_blob(session, &message);
    }
    if (message.type == MSG_LIVE_STATUS && message.live_status.send_ms != 0) {
        session->live.send_ms =
            CLAMP(message.live_status.send_ms, PROTO_MIN_SEND_MS, PROTO_MAX_SEND_MS);
    }
    session->listener.receive(session->listener.context, &message, NULL);
    return true;
}
