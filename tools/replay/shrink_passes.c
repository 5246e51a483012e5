#include "shrinker.h"

enum {
    SMALL_GROUP = 4 /* of lines: these are tried at every place, and with every choice of keys */
};

static bool try_line(Shrinker *shrinker, guint from, guint to, LogLine line) {
    return shrinker_try(shrinker, (LogEdit){from, to, &line, 1});
}

static bool try_stopping_at(Shrinker *shrinker, uint32_t ticks) {
    guint last = 0;
    for (; ticks > shrinker_line(shrinker, last).ticks; last++) {
        ticks -= shrinker_line(shrinker, last).ticks;
    }
    return try_line(shrinker, last, shrinker->best->len,
                    (LogLine){shrinker_line(shrinker, last).keys, ticks});
}

/* A command cannot say on which tick it began to fail, so bisect for that. */
void shrink_tail(Shrinker *shrinker) {
    for (uint32_t enough = 0; !shrinker->goal.until && enough < shrinker->size.ticks &&
                              shrinker_may_continue(shrinker);) {
        uint32_t middle = enough + (shrinker->size.ticks - enough) / 2;
        if (!try_stopping_at(shrinker, middle)) {
            enough = middle + 1;
        }
    }
}

/* Drops the lines, or holds one set of keys for as long as they took. */
static bool try_group(Shrinker *shrinker, guint from, guint to) {
    if (shrinker_try(shrinker, (LogEdit){.from = from, .to = to})) {
        return true;
    }
    uint32_t ticks = 0;
    for (guint i = from; i < to; i++) {
        ticks += shrinker_line(shrinker, i).ticks;
    }
    bool thorough = to - from <= SMALL_GROUP || to - from == shrinker->best->len;
    for (int i = 0; i < (thorough ? SHRINK_KEY_CHOICES : 1); i++) {
        if (try_line(shrinker, from, to, (LogLine){shrink_key_choices[i], ticks})) {
            return true;
        }
    }
    return false;
}

static void drop_groups(Shrinker *shrinker, guint size) {
    for (guint from = 0; from + size <= shrinker->best->len && shrinker_may_continue(shrinker);) {
        if (!try_group(shrinker, from, from + size)) {
            from += size <= SMALL_GROUP ? 1 : size;
        }
    }
}

static void shorten_line(Shrinker *shrinker, guint index) {
    uint32_t cut = shrinker_line(shrinker, index).ticks - 1;
    while (cut > 0 && index < shrinker->best->len && shrinker_may_continue(shrinker)) {
        LogLine line = shrinker_line(shrinker, index);
        if (cut >= line.ticks ||
            !try_line(shrinker, index, index + 1, (LogLine){line.keys, line.ticks - cut})) {
            cut /= 2;
        }
    }
}

void shrink_passes(Shrinker *shrinker) {
    uint64_t before = 0;
    do {
        before = shrinker->improvements;
        for (guint size = shrinker->best->len; size > 0;
             size = size > 2 * SMALL_GROUP ? size / 2 : MIN(size - 1, SMALL_GROUP)) {
            drop_groups(shrinker, size);
        }
        for (guint index = 0; index < shrinker->best->len; index++) {
            shorten_line(shrinker, index);
        }
    } while (shrinker->improvements > before && shrinker_may_continue(shrinker));
}
