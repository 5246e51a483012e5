#include "proto/blob.h"

static Piece cut_piece(BlobSender *sender) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(sender->bytes, &size);
    Piece piece = {.data = data ? data + sender->sent : NULL,
                   .size = MIN(size - sender->sent, PROTO_PIECE_SIZE)};
    sender->sent += piece.size;
    return piece;
}

BlobHead blob_sender_start(BlobSender *sender, GBytes *bytes) {
    blob_sender_clear(sender);
    sender->bytes = g_bytes_ref(bytes);
    return (BlobHead){.size = g_bytes_get_size(bytes), .first = cut_piece(sender)};
}

bool blob_sender_next(BlobSender *sender, Piece *piece) {
    if (!sender->bytes || sender->sent == g_bytes_get_size(sender->bytes)) {
        blob_sender_clear(sender);
        return false;
    }
    *piece = cut_piece(sender);
    return true;
}

void blob_sender_clear(BlobSender *sender) {
    g_clear_pointer(&sender->bytes, g_bytes_unref);
    sender->sent = 0;
}

bool blob_receiver_start(BlobReceiver *receiver, const BlobHead *head, GBytes **whole) {
    *whole = NULL;
    if (receiver->bytes || head->size > PROTO_MAX_BLOB) {
        return false;
    }
    if (head->first.size == head->size) {
        *whole = g_bytes_new(head->first.data, head->size);
        return true;
    }
    *receiver = (BlobReceiver){.bytes = g_byte_array_new(), .size = head->size};
    return blob_receiver_add(receiver, head->first, whole);
}

bool blob_receiver_add(BlobReceiver *receiver, Piece piece, GBytes **whole) {
    *whole = NULL;
    if (!receiver->bytes || piece.size == 0 || piece.size > receiver->size - receiver->bytes->len) {
        return false;
    }
    g_byte_array_append(receiver->bytes, piece.data, (guint)piece.size);
    if (receiver->bytes->len == receiver->size) {
        *whole = g_byte_array_free_to_bytes(g_steal_pointer(&receiver->bytes));
    }
    return true;
}

void blob_receiver_clear(BlobReceiver *receiver) {
    g_clear_pointer(&receiver->bytes, g_byte_array_unref);
}
