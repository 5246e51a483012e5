/* Watching a room's heat, after giving up or from the side. It follows whoever is highest. */
#include "game/screens/emotes.h"
#include "view/scene_layout.h"
#include "view/shapes.h"

enum {
    MAX_GAP_US = 250000,
    LINGER_TICKS = 60, /* on a runner who is out, before moving to another */
    NOBODY = PROTO_MAX_RACERS
};

typedef struct {
    Screen screen;
    Course *course; /* held */
    LiveAvatar live[PROTO_MAX_RACERS];
    TickClock clock;
    size_t slot; /* that is followed */
    uint32_t id; /* of the run in it */
    SceneAnimation animation;
    uint32_t idle_ticks; /* since that run finished */
} SpectateScreen;

static const LiveRival *followed(const SpectateScreen *spectate) {
    const LiveRival *rival =
        spectate->slot == NOBODY
            ? NULL
            : live_rivals_at(spectate->screen.services->online->rivals, spectate->slot);
    return rival && rival->id == spectate->id ? rival : NULL;
}

static const LiveRival *runner_in(const SpectateScreen *spectate, size_t slot) {
    const LiveRival *rival = live_rivals_at(spectate->screen.services->online->rivals, slot);
    return rival && !rival->finished ? rival : NULL;
}

static void follow(SpectateScreen *spectate, size_t slot) {
    const LiveRival *rival = runner_in(spectate, slot);
    spectate->slot = slot;
    spectate->id = rival->id;
    spectate->idle_ticks = 0;
    scene_animation_reset(&spectate->animation, &rival->state, &spectate->course->sim);
}

static void follow_highest(SpectateScreen *spectate) {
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

/* `way` is 1 or -1. */
static void follow_another(Screen *screen, int way) {
    SpectateScreen *spectate = (SpectateScreen *)screen;
    size_t step = way < 0 ? PROTO_MAX_RACERS - 1 : 1;
    for (size_t i = 1; i < PROTO_MAX_RACERS; i++) {
        size_t slot = (spectate->slot + i * step) % PROTO_MAX_RACERS;
        if (runner_in(spectate, slot)) {
            follow(spectate, slot);
            return;
        }
    }
}

static bool act(Screen *screen, Actions actions) {
    if (actions & (ACTION_LEFT | ACTION_RIGHT | ACTION_NEXT)) {
        follow_another(screen, actions & ACTION_LEFT ? -1 : 1);
    }
    return false;
}

static void keep_up(SpectateScreen *spectate, const LiveRival *rival, uint32_t ticks) {
    const SimCourse *course = &spectate->course->sim;
    SceneAnimation *animation = &spectate->animation;
    if (animation->avatar.tick < rival->previous.tick) {
        scene_animation_step(animation, &rival->previous, course, NULL);
    }
    uint32_t idle = rival->finished ? ticks : 0;
    spectate->idle_ticks += idle;
    for (uint32_t steps = animation->avatar.tick < rival->state.tick ? 1 : idle; steps > 0;
         steps--) {
        scene_animation_step(animation, &rival->state, course, NULL);
    }
}

static void update(Screen *screen) {
    SpectateScreen *spectate = (SpectateScreen *)screen;
    const OnlineRoom *room = room_client_room(screen->services->online->room);
    if (!room || !room->course || !course_equal(room->course, spectate->course)) {
        screen_close(screen);
        return;
    }
    uint32_t ticks = tick_clock_advance(&spectate->clock, screen->ui->now_us,
                                        TICK_CLOCK_NORMAL_SPEED, MAX_GAP_US);
    for (size_t slot = 0; slot < PROTO_MAX_RACERS; slot++) {
        live_avatar_update(&spectate->live[slot],
                           live_rivals_at(spectate->screen.services->online->rivals, slot),
                           &spectate->course->sim, ticks);
    }
    if (!followed(spectate) || spectate->idle_ticks > LINGER_TICKS) {
        follow_highest(spectate);
    }
    const LiveRival *rival = followed(spectate);
    if (rival) {
        keep_up(spectate, rival, ticks);
    }
    if ((room->view.phase == ROOM_LOBBY || room->view.phase == ROOM_BREAK) &&
        (!rival || spectate->idle_ticks > LINGER_TICKS / 2)) {
        screen_close(screen);
    }
    ui_redraw_in(screen->ui, 0);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Canvas *canvas = &screen->ui->canvas;
    menu->mouse_only = true;
    if (canvas->compact) {
        Rect foot = scene_layout_row(canvas, THUMB_LEFT, 2);
        foot.w = scene_layout(canvas).stacked ? canvas->width - 2 * foot.x : foot.w;
        const MenuEntry buttons[] = {
            {.rect = scene_layout_row(canvas, THUMB_LEFT, 1),
             .item.label = "Previous",
             .id = -1,
             .choose_id = follow_another},
            {.rect = scene_layout_row(canvas, THUMB_RIGHT, 1),
             .item.label = "Next",
             .id = 1,
             .choose_id = follow_another},
            {.rect = foot, .item.label = "Standings", .choose = screen_close},
        };
        menu_add_all(menu, buttons, COUNT_OF(buttons));
        return;
    }
    menu_add(menu, (MenuEntry){
                       .rect = {VIEW_WIDTH - 140, VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - 46, 128, 34},
                       .item.label = "Standings",
                       .choose = screen_close});
    menu_hint(menu, "Left|Right", "Follow another");
    menu_hint_action(menu, ACTION_BACK, "Standings");
}

static void draw(Screen *screen, DrawList *list) {
    SpectateScreen *spectate = (SpectateScreen *)screen;
    const LiveRival *rival = followed(spectate);
    if (!rival) {
        scene_draw_menu_backdrop(list, SCENERY_GREEN, false);
        widget_toast(list, (Rect){0, list->canvas.height / 2 - 40, list->canvas.width, 0},
                     ICON_CLOCK, "Waiting for the racers…");
        return;
    }
    Scene scene = ui_scene(screen->ui, spectate->course);
    scene.state = &rival->state;
    scene.animation = &spectate->animation;
    scene.name = rival->name;
    scene.covered = list->canvas.compact ? 0 : WIDGET_HINTS_HEIGHT;
    scene.blend = rival->finished ? tick_clock_blend(&spectate->clock) : (float)rival->blend;
    AUTO_ARRAY SceneGhost *others = NULL;
    live_avatars_list(spectate->live, &spectate->live[spectate->slot], &others);
    scene.ghosts = others;
    scene.ghost_count = arrlenu(others);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    const OnlineRoom *room = room_client_room(screen->services->online->room);
    int left_s = room ? (int)(MAX(room->ends_us - screen->ui->now_us + 999999, 0) / 1000000) : 0;
    const char *words =
        ui_format(screen->ui, "%d:%02d · Watching %s", left_s / 60, left_s % 60, rival->name);
    Rect line = scene_layout(&list->canvas).badges;
    widget_badge(
        list, line.x, rect_middle_y(line) - (list->canvas.compact ? 0 : WIDGET_HINTS_HEIGHT + 4),
        ALIGN_LEFT, draw_text_width(list, words, TEXT_SMALL) < line.w - 20 ? words : rival->name,
        COLOR_GOOD);
}

static void clear(Screen *screen) {
    course_unref(((SpectateScreen *)screen)->course);
}

void spectate_screen_open(Screen *asker, Course *course) {
    static const ScreenType type = {
        "Watching",       sizeof(SpectateScreen), .lay_out = lay_out,      .act = act,
        .update = update, .draw = draw,           .handle = emotes_handle, .clear = clear};
    SpectateScreen *spectate = screen_open(asker->stack, &type, asker->services);
    spectate->course = course_ref(course);
    spectate->clock = tick_clock_start(asker->ui->now_us);
    spectate->slot = NOBODY;
}
