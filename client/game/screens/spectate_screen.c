/* Watching live runs: a room's heat, after giving up or from the side, or a course that a link
 * names. It follows the runner who was asked for, or else whoever is highest. */
#include "game/screens/emotes.h"
#include "game/screens/links.h"
#include "view/scene_layout.h"

#include <string.h>

enum {
    MAX_GAP_US = 250000,
    LINGER_TICKS = 60, /* on a runner who is out, before moving to another */
    NOBODY = PROTO_MAX_RACERS
};

typedef struct {
    Screen screen;
    Course *course; /* held. A link's is NULL until it is found */
    int32_t day;    /* as in a CourseChoice */
    bool in_room;
    char favourite[PROTO_NAME_SIZE]; /* until the watcher picks another */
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

static void follow_favourite(SpectateScreen *spectate) {
    for (size_t slot = 0; *spectate->favourite && slot < PROTO_MAX_RACERS; slot++) {
        const LiveRival *rival = runner_in(spectate, slot);
        if (rival && strcmp(rival->name, spectate->favourite) == 0) {
            if (rival != followed(spectate)) {
                follow(spectate, slot);
            }
            return;
        }
    }
}

/* `way` is 1 or -1. */
static void follow_another(Screen *screen, int way) {
    SpectateScreen *spectate = (SpectateScreen *)screen;
    size_t step = way < 0 ? PROTO_MAX_RACERS - 1 : 1;
    for (size_t i = 1; i < PROTO_MAX_RACERS; i++) {
        size_t slot = (spectate->slot + i * step) % PROTO_MAX_RACERS;
        if (runner_in(spectate, slot)) {
            spectate->favourite[0] = '\0';
            follow(spectate, slot);
            return;
        }
    }
}

static void play(Screen *screen) {
    const SpectateScreen *spectate = (SpectateScreen *)screen;
    screen_close(screen);
    play_screen_open_course(screen->parent,
                            (CourseChoice){.course = spectate->course, .day = spectate->day});
}

static bool act(Screen *screen, Actions actions) {
    const SpectateScreen *spectate = (SpectateScreen *)screen;
    if ((actions & ACTION_CONFIRM) && !spectate->in_room && spectate->course) {
        play(screen);
        return true;
    }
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
    const OnlineRoom *room = screen_room(screen);
    bool is_rooms =
        room && room->course && spectate->in_room && course_equal(room->course, spectate->course);
    if (spectate->in_room ? !is_rooms : !spectate->course) {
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
    follow_favourite(spectate);
    if (!followed(spectate) || spectate->idle_ticks > LINGER_TICKS) {
        follow_highest(spectate);
    }
    const LiveRival *rival = followed(spectate);
    if (rival) {
        keep_up(spectate, rival, ticks);
    }
    if (is_rooms && (room->view.phase == ROOM_LOBBY || room->view.phase == ROOM_BREAK) &&
        (!rival || spectate->idle_ticks > LINGER_TICKS / 2)) {
        screen_close(screen);
    }
    ui_redraw_in(screen->ui, 0);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Canvas *canvas = &screen->ui->canvas;
    const SpectateScreen *spectate = (SpectateScreen *)screen;
    MenuEntry onward = {.item.label = "Standings", .choose = screen_close};
    if (!spectate->in_room && spectate->course) {
        onward = (MenuEntry){.item.label = "Play too", .choose = play};
    }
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
            {.rect = foot, .item = onward.item, .choose = onward.choose},
        };
        menu_add_all(menu, buttons, COUNT_OF(buttons));
        return;
    }
    onward.rect = (Rect){VIEW_WIDTH - 140, VIEW_HEIGHT - WIDGET_HINTS_HEIGHT - 46, 128, 34};
    menu_add(menu, onward);
    menu_hint(menu, "Left|Right", "Follow another");
    if (!spectate->in_room) {
        menu_hint_action(menu, ACTION_CONFIRM, "Play too");
    }
    menu_hint_action(menu, ACTION_BACK, spectate->in_room ? "Standings" : "Back");
}

static void draw(Screen *screen, DrawList *list) {
    SpectateScreen *spectate = (SpectateScreen *)screen;
    const LiveRival *rival = followed(spectate);
    if (!rival) {
        scene_draw_menu_backdrop(list, SCENERY_GREEN, false);
        widget_toast(list, (Rect){0, list->canvas.height / 2 - 40, list->canvas.width, 0},
                     ICON_CLOCK,
                     spectate->in_room ? "Waiting for the racers…" : "Waiting for a climber…");
        return;
    }
    Scene scene = ui_scene(screen->ui, spectate->course);
    scene.state = &rival->state;
    scene.animation = &spectate->animation;
    scene.name = rival->name;
    scene.look = look_of(rival->look);
    scene.covered = list->canvas.compact ? 0 : WIDGET_HINTS_HEIGHT;
    scene.blend = rival->finished ? tick_clock_blend(&spectate->clock) : (float)rival->blend;
    AUTO_ARRAY SceneGhost *others = NULL;
    live_avatars_list(spectate->live, &spectate->live[spectate->slot], &others);
    scene.ghosts = others;
    scene.ghost_count = arrlenu(others);
    scene_draw(list, &scene);
    scene_draw_hud(list, &scene);
    const OnlineRoom *room = screen_room(screen);
    int left_s = room ? ui_seconds_until(screen->ui, room->ends_us) : 0;
    const char *words =
        room ? ui_format(screen->ui, "%d:%02d · Watching %s", left_s / 60, left_s % 60, rival->name)
             : ui_format(screen->ui, "Watching %s", rival->name);
    Rect line = scene_layout(&list->canvas).badges;
    widget_badge(
        list, line.x, rect_middle_y(line) - (list->canvas.compact ? 0 : WIDGET_HINTS_HEIGHT + 4),
        ALIGN_LEFT, draw_text_width(list, words, TEXT_SMALL) < line.w - 20 ? words : rival->name,
        COLOR_GOOD);
}

static void clear(Screen *screen) {
    RELEASE(((SpectateScreen *)screen)->course, course_unref);
}

static const ScreenType type = {
    "Watching",       sizeof(SpectateScreen), .lay_out = lay_out,      .act = act,
    .update = update, .draw = draw,           .handle = emotes_handle, .clear = clear};

static SpectateScreen *open_on_nothing(Screen *asker) {
    SpectateScreen *spectate = screen_open(asker->stack, &type, asker->services);
    spectate->clock = tick_clock_start(asker->ui->now_us);
    spectate->slot = NOBODY;
    return spectate;
}

void spectate_screen_open(Screen *asker, Course *course) {
    SpectateScreen *spectate = open_on_nothing(asker);
    spectate->course = course_ref(course);
    spectate->in_room = true;
}

static void take_course(Screen *screen, CourseChoice choice) {
    SpectateScreen *spectate = (SpectateScreen *)screen;
    spectate->course = course_ref(choice.course);
    spectate->day = choice.day;
    live_rivals_prefer(screen->services->online->rivals, spectate->favourite);
}

void spectate_screen_open_link(Screen *asker, const char *course, const char *runner) {
    SpectateScreen *spectate = open_on_nothing(asker);
    text_store(spectate->favourite, sizeof spectate->favourite, runner);
    link_open_course(&spectate->screen, course, take_course);
}

Course *spectate_screen_course(const ScreenStack *stack) {
    const SpectateScreen *spectate = (SpectateScreen *)screen_find(stack, &type);
    return spectate ? spectate->course : NULL;
}
