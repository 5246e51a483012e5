#include "likeness/copy_index.h"

#include "base/array.h"
#include "base/macros.h"
#include "sim/random.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>

enum {
    DEFAULT_BYTES = 32 << 20,
    BUCKET_SLOTS = 8, /* one cache line */
    OWNER_MASK = (1 << 24) - 1,
    MAX_WORTH = 255,
    RECENT_CLAIMS = 32768,
    FORGET_STEP_SLOTS = 2048
};

/* Half of a stretch's hash chooses its bucket, and the other half is its tag. */
typedef struct {
    uint32_t tag;
    uint32_t owner : 24;
    uint32_t worth : 8; /* how many stretches its run has; 0 for a free slot */
} StretchSlot;

typedef struct {
    uint64_t hash;
    uint64_t since; /* the clock when the earlier part of its stretch had arrived */
} StretchClaim;

struct CopyIndex {
    GMutex lock;
    StretchSlot *slots; /* in buckets of BUCKET_SLOTS */
    size_t bucket_count;
    uint64_t salt;          /* so that nobody can search for a key that passes for another's */
    _Atomic uint64_t clock; /* counts claims and restores */
    StretchClaim recent[RECENT_CLAIMS];
    size_t claim_count;
    GHashTable *thieves; /* from an owner to the `newest_heir` of copy_index_forfeit() */
    GHashTable *merged;  /* from an owner to the one whom they have become part of */
};

CopyIndex *copy_index_new(size_t bytes) {
    CopyIndex *index = g_new0(CopyIndex, 1);
    g_mutex_init(&index->lock);
    index->bucket_count =
        MAX((bytes ? bytes : DEFAULT_BYTES) / sizeof(StretchSlot[BUCKET_SLOTS]), 1);
    index->slots = g_new0(StretchSlot, index->bucket_count * BUCKET_SLOTS);
    index->thieves = g_hash_table_new(NULL, NULL);
    index->merged = g_hash_table_new(NULL, NULL);
    index->salt = (uint64_t)g_random_int() << 32 | g_random_int();
    return index;
}

void copy_index_free(CopyIndex *index) {
    g_hash_table_unref(index->thieves);
    g_hash_table_unref(index->merged);
    g_mutex_clear(&index->lock);
    g_free(index->slots);
    g_free(index);
}

/* Slots are not rewritten when players merge, as that would take a pass over them all. A stranger
 * can make a chain of merges as long as they like, so each that is followed is shortened. */
static uint32_t present_owner(const CopyIndex *index, uint32_t owner) {
    void *present = GUINT_TO_POINTER(owner);
    for (void *into; g_hash_table_lookup_extended(index->merged, present, NULL, &into);) {
        void *further;
        if (g_hash_table_lookup_extended(index->merged, into, NULL, &further)) {
            g_hash_table_insert(index->merged, present, further);
        }
        present = into;
    }
    return GPOINTER_TO_UINT(present);
}

/* The 24 bits that stand for a player in a slot. Call it with the lock. */
static uint32_t short_owner(const CopyIndex *index, uint64_t owner) {
    return present_owner(index, random_scramble(owner ^ index->salt) & OWNER_MASK);
}

static bool is_owned_by(const CopyIndex *index, const StretchSlot *slot, uint32_t owner) {
    return slot->owner == owner || present_owner(index, slot->owner) == owner;
}

static StretchSlot *bucket_for(const CopyIndex *index, uint64_t hash) {
    return &index->slots[((hash >> 32) * index->bucket_count >> 32) * BUCKET_SLOTS];
}

/* The slot that holds a stretch, or else the one that would make way for it. */
static StretchSlot *slot_for(const CopyIndex *index, uint64_t hash, bool *found) {
    StretchSlot *slots = bucket_for(index, hash);
    StretchSlot *least = slots;
    for (size_t i = 0; i < BUCKET_SLOTS; i++) {
        StretchSlot *slot = &slots[i];
        *found = slot->worth > 0 && slot->tag == (uint32_t)hash;
        if (*found) {
            return slot;
        }
        least = slot->worth < least->worth ? slot : least;
    }
    return least;
}

static StretchSlot slot_make(uint64_t hash, uint32_t owner, size_t count) {
    return (StretchSlot){(uint32_t)hash, owner & OWNER_MASK, MIN(count, MAX_WORTH) & MAX_WORTH};
}

/* 0 unless the slot is a thief's. */
static int64_t newest_heir_of(const CopyIndex *index, const StretchSlot *slot) {
    return (int64_t)GPOINTER_TO_SIZE(
        g_hash_table_lookup(index->thieves, GUINT_TO_POINTER(present_owner(index, slot->owner))));
}

/* Leaves a stretch alone if it is another's, unless they are a thief. True if it was nobody's. */
static bool keep(CopyIndex *index, uint64_t hash, uint32_t owner, size_t count) {
    bool found;
    StretchSlot *slot = slot_for(index, hash, &found);
    if (!found ||
        (is_owned_by(index, slot, owner) ? slot->worth < count : newest_heir_of(index, slot) > 0)) {
        *slot = slot_make(hash, owner, count);
    }
    return !found;
}

static void note_claim(CopyIndex *index, StretchClaim claim) {
    index->recent[index->claim_count++ % RECENT_CLAIMS] = claim;
}

/* A watcher can finish a live rival's stretch by guessing its end. It is still the rival's, whose
 * earlier part was here first. */
static bool was_here_first(const CopyIndex *index, StretchClaim claim) {
    size_t kept = MIN(index->claim_count, RECENT_CLAIMS);
    for (size_t age = 1; age <= kept; age++) {
        const StretchClaim *other = &index->recent[(index->claim_count - age) % RECENT_CLAIMS];
        if (other->hash == claim.hash) {
            return claim.since < other->since;
        }
    }
    return false;
}

static StretchClaim claim_on(const Stretch *stretch, uint64_t now) {
    return (StretchClaim){stretch->hash, stretch->stamp ? stretch->stamp : now};
}

static bool may_claim(const CopyIndex *index, StretchClaim claim, uint32_t owner,
                      int64_t player_number, uint64_t now) {
    bool found;
    const StretchSlot *slot = slot_for(index, claim.hash, &found);
    return !found || is_owned_by(index, slot, owner) ||
           (player_number > 0 && player_number <= newest_heir_of(index, slot)) ||
           (claim.since < now && was_here_first(index, claim));
}

/* All of the new ones or none, so that a refused upload comes to own nothing. */
static void claim_stretches(CopyIndex *index, RunFingerprint *fingerprint, int64_t player_number,
                            uint64_t now) {
    uint32_t owner = short_owner(index, fingerprint->owner);
    const Stretch *stretches = fingerprint->stretches;
    size_t count = arrlenu(stretches);
    for (size_t i = fingerprint->claimed; i < count; i++) {
        if (!may_claim(index, claim_on(&stretches[i], now), owner, player_number, now)) {
            fingerprint->copied_tick = stretches[i].tick;
            return;
        }
    }
    /* The run has grown, and its earlier stretches are worth more. */
    for (size_t i = 0; i < MIN(fingerprint->claimed, MAX_WORTH); i++) {
        keep(index, stretches[i].hash, owner, count);
    }
    for (; fingerprint->claimed < count; fingerprint->claimed++) {
        StretchClaim claim = claim_on(&stretches[fingerprint->claimed], now);
        bool found;
        StretchSlot *slot = slot_for(index, claim.hash, &found);
        if (found && is_owned_by(index, slot, owner)) {
            keep(index, claim.hash, owner, count);
        } else {
            *slot = slot_make(claim.hash, owner, count);
            note_claim(index, claim);
        }
    }
}

bool copy_index_claim(CopyIndex *index, RunFingerprint *fingerprint, int64_t player_number,
                      uint32_t *tick) {
    uint64_t now = ++index->clock;
    if (!fingerprint->copied_tick && fingerprint->claimed < arrlenu(fingerprint->stretches)) {
        g_mutex_lock(&index->lock);
        claim_stretches(index, fingerprint, player_number, now);
        g_mutex_unlock(&index->lock);
    }
    run_fingerprint_stamp(fingerprint, now);
    if (fingerprint->copied_tick) {
        *tick = fingerprint->copied_tick;
    }
    return !fingerprint->copied_tick;
}

void copy_index_restore(CopyIndex *index, const void *saved, size_t size) {
    ByteReader reader = bytes_reader(saved, size);
    uint64_t saved_owner = bytes_read_uint(&reader, sizeof(uint64_t));
    size_t count = bytes_left(&reader) / sizeof(uint64_t);
    /* Each bucket is a miss of the processor's cache, and start-up goes through millions. */
    for (ByteReader ahead = reader; bytes_left(&ahead) >= sizeof(uint64_t);) {
        __builtin_prefetch(bucket_for(index, bytes_read_uint(&ahead, sizeof(uint64_t))));
    }
    g_mutex_lock(&index->lock);
    uint32_t owner = short_owner(index, saved_owner);
    uint64_t now = ++index->clock;
    for (size_t i = 0; i < count; i++) {
        /* It may be a guess, handed in on another server, at a live run's next stretch here. */
        StretchClaim claim = {bytes_read_uint(&reader, sizeof(uint64_t)), now};
        if (keep(index, claim.hash, owner, count)) {
            note_claim(index, claim);
        }
    }
    g_mutex_unlock(&index->lock);
}

static size_t table_bytes(const CopyIndex *index) {
    return index->bucket_count * sizeof(StretchSlot[BUCKET_SLOTS]);
}

Blob *copy_index_export(CopyIndex *index) {
    size_t size = sizeof index->salt + table_bytes(index);
    uint8_t *data = g_malloc(size);
    memcpy(data, &index->salt, sizeof index->salt);
    g_mutex_lock(&index->lock);
    memcpy(data + sizeof index->salt, index->slots, table_bytes(index));
    g_mutex_unlock(&index->lock);
    return blob_take(data, size);
}

bool copy_index_import(CopyIndex *index, const Blob *exported) {
    if (exported->size != sizeof index->salt + table_bytes(index)) {
        return false;
    }
    memcpy(&index->salt, exported->data, sizeof index->salt);
    memcpy(index->slots, exported->data + sizeof index->salt, table_bytes(index));
    return true;
}

void copy_index_forfeit(CopyIndex *index, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE],
                        int64_t newest_heir) {
    g_mutex_lock(&index->lock);
    uint32_t owner = short_owner(index, run_fingerprint_owner(key));
    g_hash_table_insert(index->thieves, GUINT_TO_POINTER(owner), GSIZE_TO_POINTER(newest_heir));
    g_mutex_unlock(&index->lock);
}

void copy_index_merge(CopyIndex *index, const uint8_t from[RUN_FINGERPRINT_KEY_SIZE],
                      const uint8_t into[RUN_FINGERPRINT_KEY_SIZE]) {
    g_mutex_lock(&index->lock);
    uint32_t old_owner = short_owner(index, run_fingerprint_owner(from));
    uint32_t new_owner = short_owner(index, run_fingerprint_owner(into));
    if (old_owner != new_owner) {
        g_hash_table_insert(index->merged, GUINT_TO_POINTER(old_owner),
                            GUINT_TO_POINTER(new_owner));
    }
    g_mutex_unlock(&index->lock);
}

/* Returns the set of a player and all who have merged into them, who are strangers from now on. */
static GHashTable *unmerge(CopyIndex *index, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]) {
    GHashTable *owners = g_hash_table_new(NULL, NULL);
    g_mutex_lock(&index->lock);
    uint32_t owner = short_owner(index, run_fingerprint_owner(key));
    g_hash_table_add(owners, GUINT_TO_POINTER(owner));
    guint count = 0;
    AUTO_FREE void **merged = g_hash_table_get_keys_as_array(index->merged, &count);
    for (guint i = 0; i < count; i++) {
        if (present_owner(index, GPOINTER_TO_UINT(merged[i])) == owner) {
            g_hash_table_add(owners, merged[i]);
        }
    }
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_contains(owners, merged[i])) {
            g_hash_table_remove(index->merged, merged[i]);
        }
    }
    g_mutex_unlock(&index->lock);
    return owners;
}

void copy_index_forget(CopyIndex *index, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]) {
    g_autoptr(GHashTable) owners = unmerge(index, key);
    size_t count = index->bucket_count * BUCKET_SLOTS;
    for (size_t from = 0; from < count; from += FORGET_STEP_SLOTS) {
        g_mutex_lock(&index->lock);
        for (size_t i = from; i < MIN(from + FORGET_STEP_SLOTS, count); i++) {
            StretchSlot *slot = &index->slots[i];
            if (slot->worth > 0 && g_hash_table_contains(owners, GUINT_TO_POINTER(slot->owner))) {
                *slot = (StretchSlot){0};
            }
        }
        g_mutex_unlock(&index->lock);
    }
}
