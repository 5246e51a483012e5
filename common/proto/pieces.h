/* Runs and levels, which can be longer than a message, on their way in pieces.
 *
 * The first piece rides in the message that says what the blob is, and the rest follow as
 * MSG_PIECE. One blob travels at a time in each direction; other messages may come between. */
#pragma once

#include "proto/message.h"

/* The sending end. Zeroed, it is idle. */
typedef struct {
    Blob *bytes; /* NULL when idle */
    size_t sent;
} BlobSender;

/* Takes a reference, and returns the head for the opening message. Pieces point into `bytes`, so
 * send each before calling blob_sender_next() again. */
BlobHead blob_sender_start(BlobSender *sender, Blob *bytes);
/* False, and the sender is idle again, if all has been sent. */
bool blob_sender_next(BlobSender *sender, Piece *piece);
void blob_sender_clear(BlobSender *sender);

/* The receiving end. Zeroed, it is idle. It holds only what has arrived, whatever is announced. */
typedef struct {
    uint8_t *bytes; /* an array, and NULL between blobs */
    size_t size;
} BlobReceiver;

/* Each returns false if the sender broke the rules above, and sets *whole to the blob, for the
 * caller to unref, or to NULL if more is to come. */
bool blob_receiver_start(BlobReceiver *receiver, const BlobHead *head, Blob **whole);
bool blob_receiver_add(BlobReceiver *receiver, Piece piece, Blob **whole);
void blob_receiver_clear(BlobReceiver *receiver);
