/* Watching a room's round, after falling or from the side. It follows whoever is highest. */
#include "game/app/screens.h"
#include "game/online/room.h"

enum {
    MAX_GAP_US = 250000,
    LINGER_TICKS = 60, /* on a runner who is out, before moving to another */
    NOBODY = PROTO_MAX_RACERS
};

typedef struct {
    Screen screen;
    Pack *pack;
    TickClock clock;
    size_t slot; /* that is followed */
    uint32_t id; /* of the run in it */
    Stage stage;
    uint32_t idle_ticks; /* since that run finished */
} Spectate;

static const LiveRival *followed(const Spectate *spectate) {
    const Online *online = spectate->screen.app->online;
    const LiveRival *rival = spectate->slot == NOBODY ? NULL : online_rival(online, spectate->slot);
    return rival && rival->id == spectate->id ? rival : NULL;
}

static const LiveRival *runner_in(const Spectate *spectate, size_t slot) {
    const LiveRival *rival = online_rival(spectate->screen.app->online, slot);
    return rival && !rival->finished ? rival : NULL;
}

static void follow(Spectate *spectate, size_t slot) {
    const LiveRival *rival = runner_in(spectate, slot);
    spectate->slot = slot;
    spectate->id = rival->id;
    spectate->idle_ticks = 0;
    stage_reset(&spectate->stage, &rival->state, &spectate->pack->course->sim);
}

static void follow_highest(Spectate *spectate) {
    size_t highest = NOBODY;
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        const LiveRival *rival = runner_in(spectate, slot);
        if (rival && (highest == NOBODY ||
                      rival->state.height_px > runner_in(spectate, highest)->state.height_px)) {
            highest = slot;
        }
    }
    if (highest != NOBODY) {
        follow(spectate, highest);
    }
}

static bool act(Screen *screen, Actions actions) {
    Spectate *spectate = (Spectate *)screen;
    size_t step = actions & ACTION_LEFT ? PROTO_MAX_RACERS - 1 : 1;
    for (size_t i = 1;
         (actions & (ACTION_LEFT | ACTION_RIGHT | ACTION_NEXT)) && i < PROTO_MAX_RACERS; i++) {
        size_t slot = (spectate->slot + i * step) % PROTO_MAX_RACERS;
        if (runner_in(spectate, slot)) {
            follow(spectate, slot);
            break;
        }
    }
    return false;
}

static void keep_up(Spectate *spectate, const LiveRival *rival, uint32_t ticks) {
    const SimCourse *course = &spectate->pack->course->sim;
    Stage *stage = &spectate->stage;
    if (stage->figure.tick < rival->previous.tick) {
        stage_step(stage, &rival->previous, course, NULL);
    }
    uint32_t idle = rival->finished ? ticks : 0;
    spectate->idle_ticks += idle;
    for (uint32_t steps = stage->figure.tick < rival->state.tick ? 1 : idle; steps > 0; steps--) {
        stage_step(stage, &rival->state, course, NULL);
    }
}

static void update(Screen *screen) {
    App *app = screen->app;
    Spectate *spectate = (Spectate *)screen;
    const OnlineRoom *room = online_room(app->online);
    if (!room || !room->course || !course_equal(room->course, spectate->pack->course)) {
        screen_close(screen);
        return;
    }
    uint32_t ticks = clock_advance(&spectate->clock, app->now_us, CLOCK_NORMAL_SPEED, MAX_GAP_US);
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        pack_see_live(spectate->pack, slot, online_rival(app->online, slot), ticks);
    }
    if (!followed(spectate) || spectate->idle_ticks > LINGER_TICKS) {
        follow_highest(spectate);
    }
    const LiveRival *rival = followed(spectate);
    if (rival) {
        keep_up(spectate, rival, ticks);
    }
    if (room->view.phase == ROOM_LOBBY && (!rival || spectate->idle_ticks > LINGER_TICKS / 2)) {
        screen_close(screen);
    }
    app_redraw_in(app, 0);
}

static void lay_out(Screen *screen, Menu *menu) {
    menu_add(menu,
             (Entry){.rect = {VIEW_WIDTH - 140, VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - 46, 128, 34},
                     .item.label = "Standings",
                     .mouse_only = true,
                     .choose = screen_choose_close});
    menu_hint(menu, "Left|Right", "Follow another");
    menu_hint(menu, hint_for_action(screen->app, ACTION_BACK), "Standings");
}

static void draw(Screen *screen, DrawList *list) {
    Spectate *spectate = (Spectate *)screen;
    const LiveRival *rival = followed(spectate);
    if (!rival) {
        scene_draw_backdrop(list, SCENERY_GREEN, false);
        widget_toast(list, 260, ICON_CLOCK, "Waiting for the racers…");
        return;
    }
    Scene scene = app_scene(screen->app, spectate->pack->course);
    scene.state = &rival->state;
    scene.stage = &spectate->stage;
    scene.name = rival->name;
    scene.covered = WIDGET_HINTS_HEIGHT;
    scene.blend = rival->finished ? clock_blend(&spectate->clock) : (float)rival->blend;
    pack_list(spectate->pack, &spectate->pack->live[spectate->slot].shown, &scene);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    widget_badge(list, 12, VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - 24, ALIGN_LEFT,
                 app_format(screen->app, "Watching %s", rival->name), COLOR_GOOD);
}

static void clear(Screen *screen) {
    pack_free(((Spectate *)screen)->pack);
}

void spectate_open(App *app, Course *course) {
    static const ScreenType type = {"Watching",    sizeof(Spectate), .lay_out = lay_out,
                                    .act = act,    .update = update, .draw = draw,
                                    .clear = clear};
    Spectate *spectate = screen_open(app, &type);
    spectate->pack = pack_new(course);
    spectate->clock = clock_start(app->now_us);
    spectate->slot = NOBODY;
}
