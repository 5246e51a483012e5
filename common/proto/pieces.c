#include "proto/pieces.h"

#include "base/array.h"
#include "base/macros.h"

#include <string.h>

static Piece cut_piece(BlobSender *sender) {
    const Blob *bytes = sender->bytes;
    Piece piece = {bytes->data + sender->sent, MIN(bytes->size - sender->sent, PROTO_PIECE_SIZE)};
    sender->sent += piece.size;
    return piece;
}

BlobHead blob_sender_start(BlobSender *sender, Blob *bytes) {
    blob_sender_clear(sender);
    sender->bytes = blob_ref(bytes);
    return (BlobHead){.size = bytes->size, .first = cut_piece(sender)};
}

bool blob_sender_next(BlobSender *sender, Piece *piece) {
    if (!sender->bytes || sender->sent == sender->bytes->size) {
        blob_sender_clear(sender);
        return false;
    }
    *piece = cut_piece(sender);
    return true;
}

void blob_sender_clear(BlobSender *sender) {
    RELEASE(sender->bytes, blob_unref);
    sender->sent = 0;
}

bool blob_receiver_start(BlobReceiver *receiver, const BlobHead *head, Blob **whole) {
    *whole = NULL;
    if (receiver->bytes || head->size > PROTO_MAX_BLOB) {
        return false;
    }
    if (head->first.size == head->size) {
        *whole = blob_copy(head->first.data, head->size);
        return true;
    }
    *receiver = (BlobReceiver){.size = head->size};
    arrsetcap(receiver->bytes, PROTO_PIECE_SIZE);
    return blob_receiver_add(receiver, head->first, whole);
}

bool blob_receiver_add(BlobReceiver *receiver, Piece piece, Blob **whole) {
    *whole = NULL;
    if (!receiver->bytes || piece.size == 0 ||
        piece.size > receiver->size - arrlenu(receiver->bytes)) {
        return false;
    }
    memcpy(arraddnptr(receiver->bytes, piece.size), piece.data, piece.size);
    if (arrlenu(receiver->bytes) == receiver->size) {
        *whole = blob_copy(receiver->bytes, receiver->size);
        blob_receiver_clear(receiver);
    }
    return true;
}

void blob_receiver_clear(BlobReceiver *receiver) {
    arrfree(receiver->bytes);
}
