/* The list of a server's events and seasons. */
#include "game/screens/event_screens.h"

enum {
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S,
};

static const char *format_wait(Ui *ui, int64_t left_us) {
    int64_t left_s = (left_us + SECOND_US - 1) / SECOND_US;
    int64_t step_s = left_s > HOUR_S ? MINUTE_S : 1;
    if (left_us > 0) {
        ui_redraw_in(ui, left_s % step_s * SECOND_US + (left_us - 1) % SECOND_US + 1);
    }
    int seconds = (int)(left_s % DAY_S);
    if (left_s >= DAY_S) {
        return ui_format(ui, "%d d %d h", (int)(left_s / DAY_S), seconds / HOUR_S);
    }
    return seconds > HOUR_S
               ? ui_format(ui, "%d h %02d min", seconds / HOUR_S, seconds % HOUR_S / MINUTE_S)
               : ui_format(ui, "%d min %02d s", seconds / MINUTE_S, seconds % MINUTE_S);
}

const char *events_describe_phase(Ui *ui, const EventInfo *event, int64_t heard_us) {
    static const char *const words[EVENT_PHASE_COUNT] = {
        "Starts in", "Ends in", "Over · counting", "Over · awaits a moderator", "Final results"};
    if (event->phase > EVENT_PHASE_OPEN) {
        return words[event->phase];
    }
    int64_t wait_s = event->phase == EVENT_PHASE_OPEN ? event->closes_in_s : event->opens_in_s;
    int64_t left_us = MAX(heard_us + wait_s * SECOND_US - ui->now_us, 0);
    return ui_format(ui, "%s %s", words[event->phase], format_wait(ui, left_us));
}

static const EventTracker *events_of(const Screen *screen) {
    return &screen->services->online->events;
}

static void open_event(Screen *screen, int index) {
    event_screen_open(screen, events_of(screen)->items[index].name, 0);
}

static MenuEntry entry_for(const Screen *screen, size_t index) {
    const EventInfo *event = &events_of(screen)->items[index];
    const char *phase = events_describe_phase(screen->ui, event, events_of(screen)->heard_us);
    bool is_season = event->kind == EVENT_KIND_SEASON;
    return (MenuEntry){
        .item = {.icon = event->phase <= EVENT_PHASE_OPEN ? ICON_CROWN : ICON_FLAG,
                 .label = event->title,
                 .detail = is_season ? ui_format(screen->ui, "Season · %s", phase) : phase},
        .id = (int)index,
        .choose_id = open_event};
}

static void lay_out(Screen *screen, Menu *menu) {
    for (size_t i = 0; i < events_of(screen)->count; i++) {
        menu_add(menu, entry_for(screen, i));
    }
    if (events_of(screen)->count == 0) {
        menu_add_text(menu, "This server has no events.", (TextStyle){.color = COLOR_PALE});
    }
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
}

static void open_list(Screen *asker) {
    static const ScreenType type = {"Events", .width = 460, .height = 500, .scenery = SCENERY_SKY,
                                    .lay_out = lay_out};
    screen_open(asker->stack, &type, asker->services);
}

MenuEntry events_next_entry(const Screen *screen) {
    const EventTracker *events = events_of(screen);
    for (size_t i = 0; i < events->count; i++) {
        const EventInfo *event = &events->items[i];
        if (event->kind == EVENT_KIND_SINGLE && event->phase <= EVENT_PHASE_OPEN) {
            return entry_for(screen, i);
        }
    }
    return (MenuEntry){0};
}

MenuEntry events_list_entry(const Screen *screen) {
    bool has_more = events_of(screen)->count > (events_next_entry(screen).item.label ? 1 : 0);
    return (MenuEntry){.item = {ICON_CLOCK, .label = has_more ? "Events" : NULL},
                       .choose = open_list};
}
