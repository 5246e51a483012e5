#include "game/profile/replay_list.h"

#include "base/array.h"
#include "base/hex.h"
#include "base/sha256.h"

#include <string.h>
#include <time.h>

enum {
    TAG_BYTES = 4,
    STAMP_LENGTH = sizeof "20270102-080316-" - 1
};

static uint64_t order_of(const Run *run) {
    if (!run || !result_is_ranked(&run->content.claim, run->course->sim.mode)) {
        return UINT64_MAX;
    }
    return result_order(&run->content.claim, run->course->sim.mode);
}

bool run_beats(const Run *run, const Run *other) {
    return order_of(run) < order_of(other);
}

bool run_is_for_ranking(const Run *run) {
    return run->content.origin == ORIGIN_PLAYED && run_beats(run, NULL);
}

static char *name_ending(const Run *run) {
    uint8_t digest[SHA256_SIZE];
    char tag[2 * TAG_BYTES + 1];
    sha256(digest, run->bytes->data, run->bytes->size);
    return text_format("-%s.ghost", hex_format(tag, digest, TAG_BYTES));
}

char *replay_make_name(const Run *run, int64_t local_time_s) {
    struct tm time = {0};
    gmtime_r(&(time_t){local_time_s}, &time);
    AUTO_FREE char *ending = name_ending(run);
    char *name = text_format("%04d%02d%02d-%02d%02d%02d-%s%s", 1900 + time.tm_year, 1 + time.tm_mon,
                             time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec,
                             run->course->name, ending);
    for (char *mark; (mark = strpbrk(name, ":@"));) {
        *mark = '-';
    }
    return name;
}

bool replay_has_usual_name(const Replay *replay) {
    AUTO_FREE char *ending = replay->problem ? NULL : name_ending(replay->run);
    return ending && strspn(replay->name, "0123456789-") == STAMP_LENGTH &&
           text_ends_with(replay->name, ending);
}

size_t replay_list_count(const ReplayList *list) {
    return arrlenu(list->items);
}

Replay *replay_list_find(const ReplayList *list, const Run *run) {
    for (size_t i = 0; i < arrlenu(list->items); i++) {
        Replay *replay = list->items[i];
        if (!replay->problem && blob_equal(replay->run->bytes, run->bytes)) {
            return replay;
        }
    }
    return NULL;
}

static bool counts_as_own(const ReplayList *list, const Replay *replay) {
    return replay->own || replay->vouched ||
           (!replay->problem && list->player[0] && strcmp(replay->run->player, list->player) == 0);
}

bool replay_list_has_own(const ReplayList *list, const Run *run) {
    const Replay *replay = replay_list_find(list, run);
    return replay && counts_as_own(list, replay);
}

static Run *best_in(CourseBest *bests, const Course *course) {
    return bests ? shget(bests, course->id) : NULL;
}

Run *replay_list_best(const ReplayList *list, const Course *course) {
    return best_in(list->bests, course);
}

bool replay_list_is_own_best(const ReplayList *list, const Replay *replay) {
    return replay->own && best_in(list->own_bests, replay->run->course) == replay->run;
}

static void offer_as_best(CourseBest **bests, Run *run) {
    if (run_is_for_ranking(run) && run_beats(run, best_in(*bests, run->course))) {
        shput(*bests, run->course->id, run);
    }
}

/* From the oldest, as a tie goes to the earlier. */
void replay_list_find_bests(ReplayList *list) {
    shfree(list->bests);
    shfree(list->own_bests);
    for (size_t i = arrlenu(list->items); i-- > 0;) {
        const Replay *replay = list->items[i];
        if (replay->own) {
            offer_as_best(&list->own_bests, replay->run);
        }
        if (counts_as_own(list, replay)) {
            offer_as_best(&list->bests, replay->run);
        }
    }
}

Replay *replay_list_insert(ReplayList *list, size_t index, Replay replay) {
    Replay *item = memory_copy(&replay, sizeof replay);
    size_t later = arrlenu(list->items) - index;
    arrput(list->items, item);
    memmove(&list->items[index + 1], &list->items[index], later * sizeof(Replay *));
    list->items[index] = item;
    return item;
}

void replay_list_remove(ReplayList *list, size_t index) {
    Replay *replay = list->items[index];
    arrdel(list->items, index);
    RELEASE(replay->run, run_unref);
    free(replay->name);
    free(replay->problem);
    free(replay);
}

void replay_list_clear(ReplayList *list) {
    shfree(list->bests);
    shfree(list->own_bests);
    for (size_t i = arrlenu(list->items); i-- > 0;) {
        replay_list_remove(list, i);
    }
    arrfree(list->items);
}
