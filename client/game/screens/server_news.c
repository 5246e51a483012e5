#include "game/screens/server_news.h"

#include "game/screens/links.h"

#include <string.h>

static void play_featured(Screen *screen) {
    const char *text = screen->services->online->status->featured;
    course_choice_remember_word(screen->services, text);
    link_open_course(screen, text, play_screen_open_course);
}

static void show_message(Screen *screen) {
    const char *text = screen->services->online->status->motd;
    question_open(screen->stack, (Question){"Message of the day", text, .decline = "OK"}, NULL);
}

/* Its first words, which leave room for a second entry on the line. */
static const char *shorten(Ui *ui, const char *text, size_t most_chars) {
    const char *end = text;
    for (size_t i = 0; i < most_chars && *end; i++) {
        text_next_char(&end);
    }
    return ui_format(ui, "%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

bool server_has_news(const Screen *screen) {
    const OnlineStatus *status = screen->services->online->status;
    return *status->featured || *status->motd;
}

void server_news_add(Screen *screen, Menu *menu) {
    const OnlineStatus *status = screen->services->online->status;
    size_t chars = *status->featured && *status->motd ? 10 : 28;
    const MenuEntry entries[] = {
        {.item = {ICON_FLAG, *status->featured ? "Featured" : NULL,
                  .detail = shorten(screen->ui, status->featured, chars)},
         .choose = play_featured},
        {.item = {ICON_LIVE, *status->motd ? "Message" : NULL,
                  .detail = shorten(screen->ui, status->motd, chars)},
         .choose = show_message},
    };
    menu_add_line(menu, entries, COUNT_OF(entries));
}
