#include "game/race/live_avatars.h"

#include "base/array.h"

static int64_t between(int64_t from, int64_t to, double blend) {
    return from + (int64_t)((double)(to - from) * blend);
}

void live_avatar_update(LiveAvatar *live, const LiveRival *rival, const SimCourse *course,
                        uint32_t ticks) {
    if (!rival) {
        live->id = 0;
        return;
    }
    if (live->id != rival->id) {
        live->id = rival->id;
        live->look = look_of(rival->look);
        text_store(live->name, sizeof live->name, rival->name);
        avatar_reset(&live->avatar, &rival->state, course);
    }
    live->finished = rival->finished;
    /* A finished rival's avatar goes on by the clock, to fade. */
    uint32_t steps = live->avatar.tick != rival->state.tick ? 1 : rival->finished ? ticks : 0;
    for (uint32_t i = 0; i < steps; i++) {
        avatar_step(&live->avatar, &rival->state, course);
    }
    const Body *from = &rival->previous.body;
    const Body *to = &rival->state.body;
    live->shown = live->avatar;
    live->shown.from = live->shown.to =
        (SimPoint){between(from->x, to->x, rival->blend), between(from->y, to->y, rival->blend)};
}

void live_avatars_list(const LiveAvatar all[PROTO_MAX_RACERS], const LiveAvatar *except,
                       SceneGhost **listed) {
    for (const LiveAvatar *live = all; live < all + PROTO_MAX_RACERS; live++) {
        uint32_t finish_ticks = live->avatar.end == END_GOAL ? live->avatar.tick : 0;
        if (live->id != 0 && live != except) {
            arrput(*listed,
                   ((SceneGhost){&live->shown, live->name, GHOST_LIVE, .finish_ticks = finish_ticks,
                                 .undecided = !live->finished, .look = live->look}));
        }
    }
}
