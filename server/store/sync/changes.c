/* Each change is its kind and then a blob, to which a later release may add. */
#include "store/sync/changes.h"

#include "base/bytes.h"

#include <assert.h>
#include <string.h>

typedef enum {
    CHANGE_RANK,
    CHANGE_FINGERPRINT,
    CHANGE_THIEF,
    CHANGE_NEWS
} ChangeKind;

static void add(Changes *changes, ChangeKind kind, const void *data, size_t size) {
    uint8_t head[2 * BYTES_VARINT_MAX];
    ByteWriter writer = bytes_writer(head, sizeof head);
    bytes_write_varint(&writer, kind);
    bytes_write_varint(&writer, size);
    g_byte_array_append(changes, head, (guint)writer.size);
    g_byte_array_append(changes, data, (guint)size);
}

static void add_written(Changes *changes, ChangeKind kind, const ByteWriter *writer) {
    assert(!writer->failed);
    add(changes, kind, writer->data, writer->size);
}

static int64_t read_number(ByteReader *reader) {
    return (int64_t)bytes_read_varint(reader, INT64_MAX);
}

static void read_key(ByteReader *reader, PlayerKey *key) {
    const uint8_t *bytes = bytes_read(reader, sizeof *key);
    if (bytes) {
        memcpy(key, bytes, sizeof *key);
    }
}

static void write_rank_key(ByteWriter *writer, RankKey key) {
    bytes_write_varint(writer, key.order);
    bytes_write_varint(writer, (uint64_t)key.run);
}

static RankKey read_rank_key(ByteReader *reader) {
    uint64_t order = bytes_read_varint(reader, UINT64_MAX);
    return (RankKey){order, read_number(reader)};
}

void changes_add_rank(Changes *changes, RankChange change) {
    uint8_t data[5 * BYTES_VARINT_MAX];
    ByteWriter writer = bytes_writer(data, sizeof data);
    bytes_write_varint(&writer, (uint64_t)change.board);
    write_rank_key(&writer, change.from);
    write_rank_key(&writer, change.to);
    add_written(changes, CHANGE_RANK, &writer);
}

static void apply_rank(ByteReader *reader, const ChangeTargets *targets) {
    RankChange change = {.board = read_number(reader)};
    change.from = read_rank_key(reader);
    change.to = read_rank_key(reader);
    if (!reader->failed) {
        rank_cache_change(targets->ranks, &change);
    }
}

void changes_add_fingerprint(Changes *changes, const Blob *fingerprint) {
    if (fingerprint) {
        add(changes, CHANGE_FINGERPRINT, fingerprint->data, fingerprint->size);
    }
}

void changes_add_thief(Changes *changes, const PlayerKey *key, int64_t newest_heir) {
    uint8_t data[sizeof *key + BYTES_VARINT_MAX];
    ByteWriter writer = bytes_writer(data, sizeof data);
    bytes_write(&writer, key, sizeof *key);
    bytes_write_varint(&writer, (uint64_t)newest_heir);
    add_written(changes, CHANGE_THIEF, &writer);
}

static void apply_thief(ByteReader *reader, CopyIndex *copies) {
    PlayerKey key;
    read_key(reader, &key);
    int64_t newest_heir = read_number(reader);
    if (!reader->failed) {
        copy_index_forfeit(copies, key.bytes, newest_heir);
    }
}

void changes_add_news(Changes *changes, const StoreNews *news) {
    const StorePlayer *player = &news->player;
    uint8_t data[2 * sizeof *news];
    ByteWriter writer = bytes_writer(data, sizeof data);
    bytes_write_varint(&writer, news->kind);
    bytes_write_varint(&writer, (uint64_t)player->number);
    bytes_write(&writer, &player->key, sizeof player->key);
    bytes_write_string(&writer, player->name);
    bytes_write_varint(&writer, player->banned);
    bytes_write_varint(&writer, player->moderator);
    bytes_write_varint(&writer, (uint64_t)player->joined_at);
    bytes_write_varint(&writer, (uint64_t)player->ban_ends_at);
    bytes_write_string(&writer, player->ban_reason);
    bytes_write(&writer, &news->other, sizeof news->other);
    bytes_write_varint(&writer, news->spent.meter);
    bytes_write_varint(&writer, (uint64_t)news->spent.ms);
    bytes_write_varint(&writer, (uint64_t)news->spender);
    add_written(changes, CHANGE_NEWS, &writer);
}

static void apply_news(ByteReader *reader, const ChangeTargets *targets) {
    int64_t kind = read_number(reader);
    StoreNews news = {.player.number = read_number(reader)};
    StorePlayer *player = &news.player;
    read_key(reader, &player->key);
    bytes_read_string(reader, player->name, sizeof player->name);
    player->banned = read_number(reader);
    player->moderator = read_number(reader);
    player->joined_at = read_number(reader);
    player->ban_ends_at = read_number(reader);
    bytes_read_string(reader, player->ban_reason, sizeof player->ban_reason);
    read_key(reader, &news.other);
    news.spent.meter = bytes_read_varint(reader, UINT64_MAX);
    news.spent.ms = (int64_t)bytes_read_varint(reader, UINT64_MAX);
    news.spender = read_number(reader);
    if (reader->failed || kind >= STORE_NEWS_COUNT) {
        return;
    }
    news.kind = (StoreNewsKind)kind;
    if (targets->copies && kind == STORE_NEWS_ERASED) {
        copy_index_forget(targets->copies, player->key.bytes);
    } else if (targets->copies && kind == STORE_NEWS_MERGED) {
        copy_index_merge(targets->copies, news.other.bytes, player->key.bytes);
    }
    targets->tell(&news, targets->data);
}

bool changes_apply(const void *changes, size_t size, const ChangeTargets *targets) {
    ByteReader all = bytes_reader(changes, size);
    while (bytes_left(&all) > 0) {
        int64_t kind = read_number(&all);
        size_t change_size = 0;
        const uint8_t *data = bytes_read_blob(&all, size, &change_size);
        if (all.failed) {
            return false;
        }
        ByteReader change = bytes_reader(data, change_size);
        if (kind == CHANGE_RANK) {
            apply_rank(&change, targets);
        } else if (kind == CHANGE_NEWS) {
            apply_news(&change, targets);
        } else if (kind == CHANGE_FINGERPRINT && targets->copies) {
            copy_index_restore(targets->copies, data, change_size);
        } else if (kind == CHANGE_THIEF && targets->copies) {
            apply_thief(&change, targets->copies);
        }
        if (change.failed) {
            return false;
        }
    }
    return true;
}
