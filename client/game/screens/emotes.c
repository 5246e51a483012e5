#include "game/screens/emotes.h"

static bool may_speak(const Screen *screen) {
    const OnlineRoom *room = screen_room(screen);
    return room && room->me && room->view.count + room->view.watchers > 1;
}

static void say(Screen *screen, int emote) {
    room_client_act_with(screen->services->online->room, ROOM_EMOTE, (uint32_t)emote);
}

void emotes_add_line(Screen *screen, Menu *menu) {
    MenuEntry buttons[EMOTE_COUNT];
    for (int i = 0; i < EMOTE_COUNT; i++) {
        buttons[i] = (MenuEntry){.item.label = emote_words[i], .id = i, .choose_id = say};
    }
    if (may_speak(screen)) {
        menu_add_line(menu, buttons, EMOTE_COUNT);
        menu_hint(menu, "1-4", "Say");
    }
}

bool emotes_handle(Screen *screen, const AppEvent *event) {
    int emote = event->key - SCANCODE_1;
    bool says = event->kind == APP_EVENT_KEY && event->down && emote >= 0 && emote < EMOTE_COUNT &&
                settings_binding_of(screen->ui->settings, event->key) == BINDING_COUNT &&
                may_speak(screen);
    if (says) {
        say(screen, emote);
    }
    return says;
}
