#include "proto/session.h"

#include "base/array.h"
#include "base/macros.h"
#include "proto/pieces.h"

typedef struct {
    uint32_t request;
    Blob *content;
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

    Upload *uploads; /* an array of those not yet begun */
    BlobSender upload;
    uint32_t upload_request;

    BlobReceiver download;
    Message download_head;

    LiveStream live;
};

static void link_send(const Link *link, const Message *message) {
    uint8_t data[PROTO_MAX_MESSAGE];
    link->send(link->context, data, message_write(message, data));
}

Session *session_new(Link link, SessionListener listener, const Hello *hello) {
    Session *session = memory_new(Session, 1);
    session->link = link;
    session->listener = listener;
    session->live.send_ms = PROTO_DEFAULT_SEND_MS;
    session_ask(session, (Message){.type = MSG_HELLO, .hello = *hello});
    return session;
}

void session_free(Session *session) {
    for (size_t i = 0; i < arrlenu(session->uploads); i++) {
        blob_unref(session->uploads[i].content);
    }
    arrfree(session->uploads);
    blob_sender_clear(&session->upload);
    blob_receiver_clear(&session->download);
    free(session);
}

uint32_t session_ask(Session *session, Message request) {
    request.request = ++session->last_request;
    link_send(&session->link, &request);
    return request.request;
}

void session_cancel(Session *session, uint32_t request) {
    link_send(&session->link, &(Message){.type = MSG_CANCEL, .request = request});
}

static void send_pieces(Session *session) {
    while (session_is_uploading(session) &&
           session->link.backlog(session->link.context) < PROTO_BULK_BACKLOG) {
        Message message = {.type = MSG_PIECE, .request = session->upload_request};
        if (blob_sender_next(&session->upload, &message.piece)) {
            link_send(&session->link, &message);
        } else if (arrlenu(session->uploads) > 0) {
            AUTO(Blob) content = session->uploads[0].content;
            session->upload_request = session->uploads[0].request;
            arrdel(session->uploads, 0);
            link_send(&session->link,
                      &(Message){MSG_SUBMIT, session->upload_request,
                                 .blob = blob_sender_start(&session->upload, content)});
        }
    }
}

uint32_t session_submit(Session *session, Blob *content) {
    Upload upload = {.request = ++session->last_request, .content = blob_ref(content)};
    arrput(session->uploads, upload);
    send_pieces(session);
    return upload.request;
}

bool session_is_uploading(const Session *session) {
    return session->upload.bytes || arrlenu(session->uploads) > 0;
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
    session->live.sent_ms = now_ms - start->age_ms;
    session->live.request =
        session_ask(session, (Message){.type = MSG_LIVE_START, .live_start = *start});
    return session->live.request;
}

void session_live_keys(Session *session, SimKeys keys, uint32_t ticks) {
    LiveStream *live = &session->live;
    if (live->request == 0) {
        return;
    }
    while (ticks > 0) {
        if (live->unsent_count == PROTO_MAX_SPANS) {
            send_keys(session);
        }
        uint32_t part = MIN(ticks, SPAN_MAX_TICKS);
        live->unsent_count = inputs_append(live->unsent, live->unsent_count, keys, part);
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
    AUTO(Blob) whole = NULL;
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
