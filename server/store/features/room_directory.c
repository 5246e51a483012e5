#include "store/room_directory.h"

#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"

#include <sodium.h>
#include <string.h>

enum {
    TRIES_AT_EACH_LENGTH = 8
};

typedef struct {
    ServerRoute route;
    Blob *rooms, *play;
} ListingRow;

/* As the message that players get. A server of another release may not read it, and lists none. */
static Blob *pack_rooms(const RoomListing *listing) {
    uint8_t data[PROTO_MAX_MESSAGE];
    Message message = {.type = MSG_ACTIVITY,
                       .activity = {.rooms = listing->rooms, .room_count = listing->count}};
    return blob_copy(data, message_write(&message, data));
}

static void unpack_rooms(RoomListing *listing, const uint8_t *data, size_t size) {
    Message message;
    MessageLists lists;
    if (message_read_from_server(&message, &lists, data, size) && message.type == MSG_ACTIVITY) {
        listing->count = message.activity.room_count;
        memcpy(listing->rooms, message.activity.rooms, listing->count * sizeof(OpenRoom));
    }
}

/* At random, so that a server that has only been away will seldom find its own taken. */
static void draw_prefix(char prefix[PROTO_PREFIX_SIZE], unsigned tries) {
    size_t length = MIN(1 + tries / TRIES_AT_EACH_LENGTH, PROTO_PREFIX_SIZE - 1);
    for (size_t i = 0; i < length; i++) {
        prefix[i] = ROOM_CODE_LETTERS[randombytes_uniform(sizeof ROOM_CODE_LETTERS - 1)];
    }
    prefix[length] = '\0';
}

static bool is_taken(const WriteBatch *batch, const char *prefix) {
    return db_run(batch->db, "SELECT 1 FROM servers WHERE prefix = ? AND id != ?",
                  DB_ARGS(db_text(prefix), db_int(batch->server)));
}

static bool publish(WriteBatch *batch, void *data, Error **error) {
    ListingRow *row = data;
    char *prefix = row->route.prefix;
    for (unsigned tries = 0; !prefix[0] || is_taken(batch, prefix); tries++) {
        draw_prefix(prefix, tries);
    }
    return db_run(batch->db,
                  "UPDATE servers SET prefix = ?, address = ?, rooms = ?, play = ? WHERE id = ? "
                  "RETURNING 1",
                  DB_ARGS(db_text(prefix), db_text(row->route.address), db_bytes(row->rooms),
                          db_bytes(row->play), db_int(batch->server))) ||
           error_set(error, ERROR_IO, "this server counts as dead until its next heartbeat");
}

/* True if the row of the server `own_id` is as `own` would have it. */
static bool read_listings(Db *db, int64_t own_id, const ListingRow *own, GArray *others) {
    bool is_published = false;
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT id, prefix, address, rooms, seen_at < now() - interval '4 s', play "
                 "FROM servers WHERE prefix IS NOT NULL ORDER BY prefix",
                 NULL);
    while (query_next(&query)) {
        RoomListing listing = {.is_silent = query_int(&query, 4)};
        MESSAGE_SET_TEXT(listing.route.prefix, query_text(&query, 1));
        MESSAGE_SET_TEXT(listing.route.address, query_text(&query, 2));
        AUTO(Blob) rooms = query_bytes(&query, 3);
        AUTO(Blob) play = query_bytes(&query, 5);
        if (!rooms || !play) {
            continue;
        }
        if (query_int(&query, 0) == own_id) {
            is_published = g_str_equal(listing.route.prefix, own->route.prefix) &&
                           g_str_equal(listing.route.address, own->route.address) &&
                           blob_equal(rooms, own->rooms) && blob_equal(play, own->play);
            continue;
        }
        if (!listing.is_silent) {
            unpack_rooms(&listing, rooms->data, rooms->size);
            listing.play_size = MIN(play->size, sizeof listing.play);
            memcpy(listing.play, play->data, listing.play_size);
        }
        g_array_append_val(others, listing);
    }
    return is_published;
}

GArray *store_exchange_rooms(Store *store, StoreReader *reader, RoomListing *own, Error **error) {
    AUTO(Blob) rooms = pack_rooms(own);
    AUTO(Blob) play = blob_copy(own->play, own->play_size);
    ListingRow row = {own->route, rooms, play};
    g_autoptr(GArray) others = g_array_new(false, false, sizeof(RoomListing));
    bool is_published = read_listings(reader->db, store_server_id(store), &row, others);
    if (!db_check(reader->db, error) ||
        (!is_published && !store_write(store, publish, &row, error))) {
        return NULL;
    }
    own->route = row.route;
    return TAKE(others);
}
