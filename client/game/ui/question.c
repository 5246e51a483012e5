/* A question with two answers, or a message with one. */
#include "game/ui/dialogs.h"

typedef struct {
    Screen screen;
    Question question;
    void *context;
    char *text;
} QuestionScreen;

static void accept(Screen *screen) {
    const QuestionScreen *dialog = (QuestionScreen *)screen;
    screen_close(screen);
    dialog->question.accepted(dialog->context);
}

static void lay_out(Screen *screen, Menu *menu) {
    const QuestionScreen *dialog = (QuestionScreen *)screen;
    menu->title = dialog->question.title;
    menu_add_text(menu, dialog->text, (TextStyle){.color = COLOR_PALE});
    const MenuEntry buttons[] = {
        {.item.label = dialog->question.accept, .choose = accept},
        {.item.label = dialog->question.decline, .choose = screen_close},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint_action(menu, ACTION_CONFIRM, "Choose");
    menu_hint_action(menu, ACTION_BACK, dialog->question.decline);
}

static const char *describe(Screen *screen) {
    return ((QuestionScreen *)screen)->question.title;
}

static void clear(Screen *screen) {
    free(((QuestionScreen *)screen)->text);
}

void question_open(ScreenStack *stack, Question question, void *context) {
    static const ScreenType type = {"Question",           sizeof(QuestionScreen), .overlay = true,
                                    .describe = describe, .lay_out = lay_out,     .width = 600,
                                    .clear = clear};
    QuestionScreen *dialog = screen_open(stack, &type, NULL);
    dialog->question = question;
    dialog->context = context;
    dialog->text = text_copy(question.text);
    dialog->screen.cursor.focus = question.risky ? MENU_MAX_ENTRIES : 0;
}
