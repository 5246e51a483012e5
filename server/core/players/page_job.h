/* A page of rows that a peer has asked for: read on one of the store's threads, then sent. */
#pragma once

#include "core/players/peer.h"
#include "store/store.h"

typedef struct PageKind PageKind;

/* The first member of a larger struct, whose rest starts as zeros. */
typedef struct {
    const PageKind *kind;
    Store *store;
    Peer *peer; /* not for the store's thread */
    uint32_t request;
    char name[COURSE_NAME_SIZE]; /* of the board or the event, as the peer has it */
    PlayerKey player;
    StorePageQuery query; /* but for its board */
    Clock asked_at;
    Error *error; /* if `read` sets it, the peer is sent that instead */
} PageJob;

struct PageKind {
    size_t job_size;
    void (*read)(PageJob *job, StoreReader *reader);
    void (*send)(const PageJob *job);
    void (*clear)(PageJob *job);
};

/* Answers a message that holds an AskBoard, or says that the server is busy. */
void page_job_start(const PageKind *kind, Store *store, Peer *peer, const Message *message);
