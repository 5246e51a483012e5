#include "game/app/lineup.h"

/* The player's best, the leader and three more. */
enum {
    RIVAL_COUNT = 5
};

static OnlineQuery *ask(const Lineup *lineup, GhostChoice choice, uint32_t limit) {
    return online_ask_ghosts(lineup->app->online, lineup->contest.course,
                             contest_board(lineup->app, lineup->contest), choice, limit);
}

static guint count_of(const OnlineQuery *query) {
    return query && query->ghosts ? query->ghosts->len : 0;
}

static const OnlineGhost *ghost_at(const OnlineQuery *query, guint index) {
    return &g_array_index(query->ghosts, OnlineGhost, index);
}

void lineup_init(Lineup *lineup, App *app, Contest contest, Run *challenger) {
    *lineup = (Lineup){app, contest, .challenger = challenger ? run_ref(challenger) : NULL};
    lineup->rivals = ask(lineup, GHOSTS_RIVALS, RIVAL_COUNT);
}

void lineup_clear(Lineup *lineup) {
    RELEASE(lineup->challenger, run_unref);
    RELEASE(lineup->rivals, online_query_free);
    RELEASE(lineup->next_rivals, online_query_free);
    RELEASE(lineup->crowd, online_query_free);
}

void lineup_refresh(Lineup *lineup) {
    online_query_free(lineup->next_rivals);
    lineup->next_rivals = ask(lineup, GHOSTS_RIVALS, RIVAL_COUNT);
}

static bool has_next_rivals(const Lineup *lineup) {
    return lineup->next_rivals && lineup->next_rivals->state == QUERY_DONE;
}

bool lineup_is_stale(const Lineup *lineup) {
    bool outdone = lineup->best_placed && lineup->best_placed != lineup_best(lineup);
    return outdone || has_next_rivals(lineup) || lineup->crowd_size != lineup->app->settings->crowd;
}

void lineup_restart(Lineup *lineup, Pack *pack, uint32_t tick) {
    if (has_next_rivals(lineup)) {
        online_query_free(lineup->rivals);
        lineup->rivals = TAKE(lineup->next_rivals);
    }
    if (lineup->crowd_size != lineup->app->settings->crowd) {
        lineup->crowd_size = lineup->app->settings->crowd;
        online_query_free(lineup->crowd);
        lineup->crowd = lineup->crowd_size ? ask(lineup, GHOSTS_TOP, lineup->crowd_size) : NULL;
    }
    lineup->crowd_placed = 0;
    lineup->best_placed = NULL;
    pack_restart(pack, tick);
    lineup_fill(lineup, pack);
}

Run *lineup_best(const Lineup *lineup) {
    Run *best = library_best(lineup->app->profile->library, lineup->contest.course);
    for (guint i = 0; i < count_of(lineup->rivals); i++) {
        const OnlineGhost *ghost = ghost_at(lineup->rivals, i);
        if (ghost->row.mine && run_beats(ghost->run, best)) {
            best = ghost->run;
        }
    }
    return best;
}

void lineup_add_named(Pack *pack, Run *run, const char *otherwise, GhostKind kind) {
    const char *name = run->player[0] ? run->player : otherwise;
    RunOrigin origin = run->content.origin;
    AUTO_FREE char *marked = text_format("%s (%s)", name, run_origin_names[origin]);
    bool plain = origin == ORIGIN_PLAYED || g_str_has_suffix(name, run_origin_names[origin]);
    pack_add(pack, run, plain ? name : marked, kind);
}

void lineup_add_guests(Pack *pack, const GPtrArray *guests) {
    for (guint i = 0; i < guests->len; i++) {
        lineup_add_named(pack, guests->pdata[i], "Guest", GHOST_RIVAL);
    }
}

/* Returns how many other players there are. */
static unsigned add_rivals(const Lineup *lineup, Pack *pack) {
    unsigned others = 0;
    for (guint i = 0; i < count_of(lineup->rivals); i++) {
        const OnlineGhost *ghost = ghost_at(lineup->rivals, i);
        if (!ghost->row.mine) {
            lineup_add_named(pack, ghost->run, ghost->row.name,
                             ghost->row.rank == 1 ? GHOST_LEADER : GHOST_RIVAL);
            others++;
        }
    }
    return others;
}

static void add_medal_bots(const Medals *medals, Pack *pack) {
    for (Medal medal = 0; medals && medal < MEDAL_COUNT; medal++) {
        AUTO_FREE char *name = g_strconcat(medal_title(medal), " bot", NULL);
        pack_add(pack, medals->runs[medal], name, (GhostKind)(GHOST_BRONZE + medal));
    }
}

void lineup_fill(Lineup *lineup, Pack *pack) {
    App *app = lineup->app;
    const Medals *medals = medal_case_find(app->medals, lineup->contest.course);
    Run *best = lineup_best(lineup);
    if (best && !lineup->best_placed) {
        lineup->best_placed = best;
        pack_add(pack, best, "Your best", GHOST_OWN_BEST);
    }
    if (lineup->challenger) {
        lineup_add_named(pack, lineup->challenger, "Ghost", GHOST_RIVAL);
    }
    lineup_add_guests(pack, app->guests);
    unsigned others = add_rivals(lineup, pack);

    /* Bots and the crowd would take the places of rivals who are still on their way. */
    OnlineState state = online_status(app->online)->state;
    if (lineup->rivals->state == QUERY_WAITING && state <= ONLINE_CONNECTED) {
        return;
    }
    if (others == 0) {
        add_medal_bots(medals, pack);
    }
    while (lineup->crowd_placed < count_of(lineup->crowd)) {
        pack_add(pack, ghost_at(lineup->crowd, lineup->crowd_placed++)->run, "", GHOST_CROWD);
    }
}
