#include "likeness/likeness.h"

#include "base/macros.h"
#include "likeness/marks.h"
#include "sim/random.h"

enum {
    DEFAULT_BYTES = 32 << 20,
    BUCKET_SLOTS = 8, /* one cache line */
    OWNER_MASK = (1 << 24) - 1,
    MAX_WORTH = 255,
    RECENT_CLAIMS = 32768,
    FORGET_STEP_BUCKETS = 256
};

/* Half of a mark's hash chooses its bucket, and the other half is its tag. */
typedef struct {
    uint32_t tag;
    uint32_t owner : 24;
    uint32_t worth : 8; /* how many marks its climb has; 0 for a free slot */
} Slot;

typedef struct {
    Slot slots[BUCKET_SLOTS];
} Bucket;

typedef struct {
    uint64_t hash;
    uint64_t since; /* the clock when half of its stretch had arrived */
} Claim;

struct Likeness {
    GMutex lock;
    Bucket *buckets;
    size_t bucket_count;
    uint64_t salt;  /* so that nobody can search for a key that passes for another's */
    uint64_t clock; /* counts calls of likeness_claim() */
    Claim recent[RECENT_CLAIMS];
    size_t claim_count;
};

Likeness *likeness_new(size_t bytes) {
    Likeness *likeness = g_new0(Likeness, 1);
    g_mutex_init(&likeness->lock);
    likeness->bucket_count = MAX((bytes ? bytes : DEFAULT_BYTES) / sizeof(Bucket), 1);
    likeness->buckets = g_new0(Bucket, likeness->bucket_count);
    likeness->salt = (uint64_t)g_random_int() << 32 | g_random_int();
    return likeness;
}

void likeness_free(Likeness *likeness) {
    if (likeness) {
        g_mutex_clear(&likeness->lock);
        g_free(likeness->buckets);
        g_free(likeness);
    }
}

static uint32_t short_owner(const Likeness *likeness, uint64_t owner) {
    return random_scramble(owner ^ likeness->salt) & OWNER_MASK;
}

static Bucket *bucket_for(const Likeness *likeness, uint64_t hash) {
    return &likeness->buckets[(hash >> 32) * likeness->bucket_count >> 32];
}

/* The slot that holds a mark, or else the one that would make way for it. */
static Slot *slot_for(const Likeness *likeness, uint64_t hash, bool *found) {
    Slot *slots = bucket_for(likeness, hash)->slots;
    Slot *least = slots;
    for (Slot *slot = slots; slot < slots + BUCKET_SLOTS; slot++) {
        *found = slot->worth > 0 && slot->tag == (uint32_t)hash;
        if (*found) {
            return slot;
        }
        least = slot->worth < least->worth ? slot : least;
    }
    return least;
}

static Slot slot_make(uint64_t hash, uint32_t owner, size_t marks) {
    return (Slot){(uint32_t)hash, owner & OWNER_MASK, MIN(marks, MAX_WORTH) & MAX_WORTH};
}

/* Leaves a mark alone if it is another's. */
static void keep(Likeness *likeness, uint64_t hash, uint32_t owner, size_t marks) {
    bool found;
    Slot *slot = slot_for(likeness, hash, &found);
    if (!found || (slot->owner == owner && slot->worth < marks)) {
        *slot = slot_make(hash, owner, marks);
    }
}

/* A watcher can finish a live rival's stretch by guessing its last leap. It is still the rival's,
 * most of whose leaps were here first. */
static bool was_here_first(const Likeness *likeness, Claim claim) {
    size_t kept = MIN(likeness->claim_count, RECENT_CLAIMS);
    for (size_t age = 1; age <= kept && claim.since < likeness->clock; age++) {
        const Claim *other = &likeness->recent[(likeness->claim_count - age) % RECENT_CLAIMS];
        if (other->hash == claim.hash) {
            return claim.since < other->since;
        }
    }
    return false;
}

static bool claim_mark(Likeness *likeness, const Trail *trail, const Mark *mark, uint32_t owner) {
    bool seen_before = mark->middle_leap < trail->leaps_seen &&
                       trail->leaps_seen - mark->middle_leap <= STRETCH_MAX_LEAPS;
    Claim claim = {mark->hash, seen_before ? trail->arrivals[mark->middle_leap % STRETCH_MAX_LEAPS]
                                           : likeness->clock};
    bool found;
    Slot *slot = slot_for(likeness, mark->hash, &found);
    if (found && slot->owner == owner) {
        return true;
    }
    if (found && !was_here_first(likeness, claim)) {
        return false;
    }
    *slot = slot_make(mark->hash, owner, trail->marks->len);
    likeness->recent[likeness->claim_count++ % RECENT_CLAIMS] = claim;
    return true;
}

static void claim_marks(Likeness *likeness, Trail *trail) {
    uint32_t owner = short_owner(likeness, trail->owner);
    const Mark *marks = (const Mark *)trail->marks->data;
    for (uint32_t i = trail->marks_seen; i < trail->marks->len; i++) {
        if (!claim_mark(likeness, trail, &marks[i], owner)) {
            trail->copied_tick = marks[i].tick;
            return;
        }
    }
    /* The climb has grown, and its earlier marks are worth more. */
    for (uint32_t i = 0; i < MIN(trail->marks->len, MAX_WORTH); i++) {
        keep(likeness, marks[i].hash, owner, trail->marks->len);
    }
    trail->marks_seen = trail->marks->len;
}

bool likeness_claim(Likeness *likeness, Trail *trail, uint32_t *tick) {
    if (!trail->copied_tick && trail->leaps_seen < trail->leap_count) {
        g_mutex_lock(&likeness->lock);
        uint64_t now = ++likeness->clock;
        if (trail->marks_seen < trail->marks->len) {
            claim_marks(likeness, trail);
        }
        g_mutex_unlock(&likeness->lock);
        while (trail->leaps_seen < trail->leap_count) {
            trail->arrivals[trail->leaps_seen++ % STRETCH_MAX_LEAPS] = now;
        }
    }
    if (trail->copied_tick) {
        *tick = trail->copied_tick;
    }
    return !trail->copied_tick;
}

void likeness_restore(const void *saved, size_t size, void *data) {
    Likeness *likeness = data;
    ByteReader reader = bytes_reader(saved, size);
    uint32_t owner = short_owner(likeness, bytes_read_uint(&reader, sizeof(uint64_t)));
    size_t marks = bytes_left(&reader) / sizeof(uint64_t);
    /* Each bucket is a miss of the processor's cache, and start-up goes through millions. */
    for (ByteReader ahead = reader; bytes_left(&ahead) >= sizeof(uint64_t);) {
        __builtin_prefetch(bucket_for(likeness, bytes_read_uint(&ahead, sizeof(uint64_t))));
    }
    g_mutex_lock(&likeness->lock);
    for (size_t i = 0; i < marks; i++) {
        keep(likeness, bytes_read_uint(&reader, sizeof(uint64_t)), owner, marks);
    }
    g_mutex_unlock(&likeness->lock);
}

static void forget_in(Bucket *bucket, uint32_t owner) {
    for (Slot *slot = bucket->slots; slot < bucket->slots + BUCKET_SLOTS; slot++) {
        if (slot->worth > 0 && slot->owner == owner) {
            *slot = (Slot){0};
        }
    }
}

void likeness_forget(Likeness *likeness, const uint8_t key[TRAIL_KEY_SIZE]) {
    uint32_t owner = short_owner(likeness, trail_owner(key));
    for (size_t from = 0; from < likeness->bucket_count; from += FORGET_STEP_BUCKETS) {
        g_mutex_lock(&likeness->lock);
        for (size_t i = from; i < MIN(from + FORGET_STEP_BUCKETS, likeness->bucket_count); i++) {
            forget_in(&likeness->buckets[i], owner);
        }
        g_mutex_unlock(&likeness->lock);
    }
}
