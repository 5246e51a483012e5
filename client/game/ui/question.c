/* A question with two answers, or a message with one. */
#include "game/ui/dialogs.h"

#include <string.h>

enum {
    WIDTH = 600,
    /* Layout cannot measure text, so it allows for lines this short. */
    LETTERS_PER_LINE = 50,
    LINE_HEIGHT = 25,
};

typedef struct {
    Screen screen;
    Question question;
    void *context;
    char *text;
} QuestionScreen;

static Rect panel(const QuestionScreen *dialog) {
    AUTO_FREE char *text = text_copy(dialog->text);
    size_t lines = 0;
    for (char *rest = text; rest;) {
        lines += text_char_count(strsep(&rest, "\n")) / LETTERS_PER_LINE + 1;
    }
    return screen_panel(WIDTH, (float)(140 + lines * LINE_HEIGHT));
}

static void accept(Screen *screen) {
    const QuestionScreen *dialog = (QuestionScreen *)screen;
    screen_close(screen);
    dialog->question.accepted(dialog->context);
}

static void lay_out(Screen *screen, Menu *menu) {
    const QuestionScreen *dialog = (QuestionScreen *)screen;
    const MenuEntry buttons[] = {
        {.item.label = dialog->question.accept, .choose = accept},
        {.item.label = dialog->question.decline, .choose = screen_close},
    };
    menu_add_row(menu, screen_foot(panel(dialog)), buttons, COUNT_OF(buttons));
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, dialog->question.decline);
}

static void draw(Screen *screen, DrawList *list) {
    const QuestionScreen *dialog = (QuestionScreen *)screen;
    Rect inside = screen_inside(panel(dialog));
    widget_panel(list, panel(dialog), dialog->question.title);
    draw_paragraph(list, inside.x, inside.y, dialog->text,
                   (TextStyle){.color = COLOR_PALE, .max_width = inside.w});
}

static const char *describe(Screen *screen) {
    return ((QuestionScreen *)screen)->question.title;
}

static void clear(Screen *screen) {
    free(((QuestionScreen *)screen)->text);
}

void question_open(ScreenStack *stack, Question question, void *context) {
    static const ScreenType type = {"Question",           sizeof(QuestionScreen), .overlay = true,
                                    .describe = describe, .lay_out = lay_out,     .draw = draw,
                                    .clear = clear};
    QuestionScreen *dialog = screen_open(stack, &type, NULL);
    dialog->question = question;
    dialog->context = context;
    dialog->text = text_copy(question.text);
    dialog->screen.cursor.focus = question.risky;
}
