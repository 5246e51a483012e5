#include "game/race/opponents.h"

enum {
    RIVAL_COUNT = 5, /* the player's best, the leader and three more */
    FIELD_COUNT = 32
};

static OnlineQuery *ask(const Opponents *opponents, GhostChoice choice, uint32_t limit) {
    return queries_ask_ghosts(opponents->services->online->queries, opponents->choice.course,
                              course_choice_board(opponents->services->ui, opponents->choice),
                              choice, limit);
}

static size_t count_of(const OnlineQuery *query) {
    return query ? arrlenu(query->ghosts) : 0;
}

void opponents_init(Opponents *opponents, const Services *services, CourseChoice choice,
                    Run *challenger) {
    *opponents =
        (Opponents){services, choice, .challenger = challenger ? run_ref(challenger) : NULL};
    opponents->rivals = ask(opponents, GHOSTS_RIVALS, RIVAL_COUNT);
}

void opponents_clear(Opponents *opponents) {
    RELEASE(opponents->challenger, run_unref);
    RELEASE(opponents->rivals, online_query_free);
    RELEASE(opponents->next_rivals, online_query_free);
    RELEASE(opponents->crowd, online_query_free);
    RELEASE(opponents->field, online_query_free);
}

void opponents_refresh(Opponents *opponents) {
    online_query_free(opponents->next_rivals);
    opponents->next_rivals = ask(opponents, GHOSTS_RIVALS, RIVAL_COUNT);
}

static bool has_next_rivals(const Opponents *opponents) {
    return opponents->next_rivals && opponents->next_rivals->state == QUERY_DONE;
}

bool opponents_is_stale(const Opponents *opponents) {
    bool outdone = opponents->best_placed && opponents->best_placed != opponents_best(opponents);
    return outdone || has_next_rivals(opponents) ||
           opponents->crowd_size != opponents->services->ui->settings->crowd;
}

void opponents_restart(Opponents *opponents, GhostSet *set, uint32_t tick) {
    if (has_next_rivals(opponents)) {
        online_query_free(opponents->rivals);
        opponents->rivals = TAKE(opponents->next_rivals);
    }
    if (opponents->crowd_size != opponents->services->ui->settings->crowd) {
        opponents->crowd_size = opponents->services->ui->settings->crowd;
        online_query_free(opponents->crowd);
        opponents->crowd =
            opponents->crowd_size ? ask(opponents, GHOSTS_TOP, opponents->crowd_size) : NULL;
    }
    opponents->crowd_placed = 0;
    opponents->best_placed = NULL;
    ghost_set_clear(set);
    set->tick = tick;
    opponents_fill(opponents, set);
}

static const OnlineGhost *find_own(const OnlineQuery *query) {
    for (size_t i = 0; i < count_of(query); i++) {
        if (query->ghosts[i].row.mine) {
            return &query->ghosts[i];
        }
    }
    return NULL;
}

Run *opponents_best(const Opponents *opponents) {
    Run *best = replay_list_best(opponents->services->profile->replays, opponents->choice.course);
    const OnlineGhost *stored = find_own(opponents->rivals);
    return stored && run_beats(stored->run, best) ? stored->run : best;
}

const OnlineGhost *opponents_stored_best(const Opponents *opponents) {
    return find_own(opponents->next_rivals ? opponents->next_rivals : opponents->rivals);
}

/* Returns how many other players there are. */
static unsigned add_rivals(const Opponents *opponents, GhostSet *set) {
    unsigned others = 0;
    for (size_t i = 0; i < count_of(opponents->rivals); i++) {
        const OnlineGhost *ghost = &opponents->rivals->ghosts[i];
        if (!ghost->row.mine) {
            ghost_set_add_named(set, ghost->run, ghost->row.name,
                                ghost->row.rank == 1 ? GHOST_LEADER : GHOST_RIVAL);
            others++;
        }
    }
    return others;
}

static void add_medal_bots(const BotRuns *medals, GhostSet *set) {
    for (Medal medal = 0; medal < medals->count; medal++) {
        ghost_set_add(set, medals->runs[medal], medals->runs[medal]->player,
                      (GhostKind)(GHOST_BRONZE + medal));
    }
}

void opponents_fill(Opponents *opponents, GhostSet *set) {
    const Services *services = opponents->services;
    const BotRuns *medals = medal_cache_find(services->medals, opponents->choice.course, 0);
    Run *best = opponents_best(opponents);
    if (best && !opponents->best_placed) {
        opponents->best_placed = best;
        ghost_set_add(set, best, "Your best", GHOST_OWN_BEST);
    }
    if (opponents->challenger) {
        ghost_set_add_named(set, opponents->challenger, "Ghost", GHOST_RIVAL);
    }
    ghost_set_add_guests(set, services->guests);
    unsigned others = add_rivals(opponents, set);

    /* Bots and the crowd would take the places of rivals who are still on their way. */
    OnlineState state = services->online->status->state;
    if (opponents->rivals->state == QUERY_WAITING && state <= ONLINE_CONNECTED) {
        return;
    }
    if (others == 0) {
        add_medal_bots(medals, set);
    }
    while (opponents->crowd_placed < count_of(opponents->crowd)) {
        ghost_set_add(set, opponents->crowd->ghosts[opponents->crowd_placed++].run, "",
                      GHOST_CROWD);
    }
}

void opponents_fill_pool(Opponents *opponents, GhostSet *pool, bool is_alone) {
    MedalCache *cache = opponents->services->medals;
    Course *course = opponents->choice.course;
    if (!opponents->field) {
        opponents->field = ask(opponents, GHOSTS_FIELD, FIELD_COUNT);
    }
    while (opponents->field_placed < count_of(opponents->field)) {
        const OnlineGhost *ghost = &opponents->field->ghosts[opponents->field_placed++];
        if (!ghost->row.mine) {
            ghost_set_add_named(pool, ghost->run, ghost->row.name, GHOST_NEARBY);
        }
    }
    const BotRuns *medals = medal_cache_find(cache, course, 0);
    if (opponents->medals_pooled < medals->count) {
        opponents->medals_pooled = medals->count;
        add_medal_bots(medals, pool);
    }
    opponents->wants_company |= is_alone && !course->sim.level;
    const BotRuns *company =
        opponents->wants_company ? medal_cache_find_company(cache, course) : NULL;
    while (company && opponents->company_pooled < company->count) {
        Run *run = company->runs[opponents->company_pooled++];
        ghost_set_add(pool, run, run->player, GHOST_BOT);
    }
}
