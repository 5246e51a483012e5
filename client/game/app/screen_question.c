/* A question with two answers, or a message with one. */
#include "base/macros.h"
#include "game/app/screens.h"

enum {
    WIDTH = 600,
    /* Layout cannot measure text, so it allows for lines this short. */
    LETTERS_PER_LINE = 50,
    LINE_HEIGHT = 25,
};

typedef struct {
    Screen screen;
    Question question;
    char *text;
} Asking;

static Rect panel(const Asking *asking) {
    g_auto(GStrv) paragraphs = g_strsplit(asking->text, "\n", -1);
    long lines = 0;
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        lines += g_utf8_strlen(*paragraph, -1) / LETTERS_PER_LINE + 1;
    }
    return screen_panel(WIDTH, (float)(140 + lines * LINE_HEIGHT));
}

static void accept(Screen *screen, int id) {
    (void)id;
    screen_close(screen);
    ((Asking *)screen)->question.accepted(screen->parent);
}

static void lay_out(Screen *screen, Menu *menu) {
    const Asking *asking = (Asking *)screen;
    const Entry buttons[] = {
        {.item.label = asking->question.accept, .choose = accept},
        {.item.label = asking->question.decline, .choose = screen_choose_close},
    };
    menu_add_row(menu, screen_foot(panel(asking)), buttons, COUNT_OF(buttons));
    menu_hint(menu, hint_for_action(screen->app, ACTION_CONFIRM), "Choose");
    menu_hint(menu, hint_for_action(screen->app, ACTION_BACK), asking->question.decline);
}

static void draw(Screen *screen, DrawList *list) {
    const Asking *asking = (Asking *)screen;
    Rect inside = screen_inside(panel(asking));
    widget_panel(list, panel(asking), asking->question.title);
    draw_paragraph(list, inside.x, inside.y, asking->text,
                   (TextStyle){.color = COLOR_PALE, .max_width = inside.w});
}

static const char *describe(Screen *screen) {
    return ((Asking *)screen)->question.title;
}

static void clear(Screen *screen) {
    free(((Asking *)screen)->text);
}

void question_open(App *app, Question question) {
    static const ScreenType type = {"Question",           sizeof(Asking),     .overlay = true,
                                    .describe = describe, .lay_out = lay_out, .draw = draw,
                                    .clear = clear};
    Asking *asking = screen_open(app, &type);
    asking->question = question;
    asking->text = text_copy(question.text);
    asking->screen.focus = question.risky;
}
