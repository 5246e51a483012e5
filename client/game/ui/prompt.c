/* A line of text to type or paste. With a pad, it has a keyboard of its own. */
#include "game/ui/dialogs.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_SIZE = 4096,
    COLUMNS = 11,
    KEY_HEIGHT = 36,
    KEYBOARD_HEIGHT = 5 * (KEY_HEIGHT + MENU_GAP) + 8,
    HELP_HEIGHT = 44,
};

static const char letters[] = "1234567890-"
                              "qwertyuiop_"
                              "asdfghjkl:#"
                              "zxcvbnm./~@";

typedef struct {
    Screen screen;
    Prompt prompt;
    void *context;
    char text[MAX_SIZE];
    char composing[MAX_SIZE]; /* by an input method, and not yet part of the text */
    Error *error;
    bool fresh; /* the first letter replaces the text that it was opened with */
    bool capitals;
    bool with_keyboard;
} PromptScreen;

static Rect panel(const PromptScreen *dialog) {
    return screen_panel(600,
                        (float)(196 + HELP_HEIGHT + (dialog->with_keyboard ? KEYBOARD_HEIGHT : 0)));
}

/* Takes the first line of it. */
static void add_text(PromptScreen *dialog, const char *text) {
    AUTO_FREE char *line = text_format("%.*s", (int)strcspn(text, "\r\n"), text);
    AUTO_FREE char *valid = text_is_valid(line) ? TAKE(line) : text_printable(line);
    size_t length = dialog->fresh ? 0 : strlen(dialog->text);
    bool fits = length + strlen(valid) < dialog->prompt.size;
    text_store(dialog->text + length, MAX_SIZE - length, fits ? valid : "");
    dialog->fresh = false;
}

static char letter_of(const PromptScreen *dialog, int index) {
    return dialog->capitals ? (char)toupper(letters[index]) : letters[index];
}

static void press_letter(Screen *screen, int letter) {
    add_text((PromptScreen *)screen, (char[]){(char)letter, '\0'});
}

static void toggle_capitals(Screen *screen) {
    ((PromptScreen *)screen)->capitals ^= true;
}

static void erase(Screen *screen) {
    PromptScreen *dialog = (PromptScreen *)screen;
    /* With room for one byte less, the last character is left out whole. */
    text_store(dialog->text, MAX(strlen(dialog->text), 1), dialog->text);
    dialog->fresh = false;
}

static void paste(PromptScreen *dialog) {
    const GamePlatform *platform = dialog->screen.ui->platform;
    AUTO_FREE char *text = platform->paste_text ? platform->paste_text(platform->context) : NULL;
    if (text) {
        add_text(dialog, text_trim(text));
    }
}

static void submit(Screen *screen) {
    PromptScreen *dialog = (PromptScreen *)screen;
    AUTO_FREE char *text = text_trim(text_copy(dialog->text));
    AUTO(Error) error = NULL;
    screen_close(screen);
    if (!dialog->prompt.entered(dialog->context, text, &error)) {
        dialog->prompt.text = text;
        prompt_open(screen->stack, dialog->prompt, dialog->context);
        PromptScreen *again = (PromptScreen *)screen_top(screen->stack);
        again->error = TAKE(error);
        again->fresh = false;
    }
}

static void lay_out_keyboard(PromptScreen *dialog, Menu *menu, Rect row) {
    for (int first = 0; letters[first]; first += COLUMNS) {
        MenuEntry keys[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            char letter = letter_of(dialog, first + i);
            keys[i] = (MenuEntry){.item.label = ui_format(dialog->screen.ui, "%c", letter),
                                  .id = (unsigned char)letter,
                                  .choose_id = press_letter};
        }
        menu_add_row(menu, row, keys, COLUMNS);
        row.y += KEY_HEIGHT + MENU_GAP;
    }
    const MenuEntry others[] = {
        {.item.label = dialog->capitals ? "abc" : "ABC", .choose = toggle_capitals},
        {.item.label = "Space", .id = ' ', .choose_id = press_letter},
        {.item.label = "Erase", .choose = erase},
    };
    menu_add_row(menu, row, others, COUNT_OF(others));
}

static void lay_out(Screen *screen, Menu *menu) {
    PromptScreen *dialog = (PromptScreen *)screen;
    Rect foot = screen_foot(panel(dialog));
    bool keyboard = dialog->with_keyboard;
    menu->mouse_only = !keyboard;
    if (keyboard) {
        lay_out_keyboard(dialog, menu,
                         (Rect){foot.x, foot.y - KEYBOARD_HEIGHT, foot.w, KEY_HEIGHT});
        menu_hint(menu, "A", "Type");
        menu_hint(menu, "X", "Erase");
    } else {
        menu_hint(menu, "Ctrl|V", "Paste");
    }
    const MenuEntry buttons[] = {
        {.item.label = "OK", .choose = submit},
        {.item.label = "Cancel", .choose = screen_close},
    };
    menu_add_row(menu, foot, buttons, COUNT_OF(buttons));
    menu_hint(menu, keyboard ? "Start" : "Enter", "OK");
    menu_hint_action(menu, ACTION_BACK, "Cancel");
}

static bool handle(Screen *screen, const AppEvent *event) {
    PromptScreen *dialog = (PromptScreen *)screen;
    dialog->with_keyboard = screen->ui->controls.using_pad;
    if (event->kind == APP_EVENT_TEXT) {
        add_text(dialog, event->text);
        dialog->composing[0] = '\0';
    } else if (event->kind == APP_EVENT_COMPOSING) {
        text_store(dialog->composing, MAX_SIZE, event->text);
    }
    return false;
}

static bool act(Screen *screen, Actions actions) {
    PromptScreen *dialog = (PromptScreen *)screen;
    Actions done = dialog->with_keyboard ? ACTION_PAUSE : ACTION_CONFIRM;
    /* While an input method is composing, the keys are meant for it. */
    if ((actions & ACTION_LETTER) || dialog->composing[0]) {
        return true;
    }
    if (actions & ACTION_ERASE) {
        erase(screen);
    } else if (actions & ACTION_PASTE) {
        paste(dialog);
    } else if (actions & done) {
        submit(screen);
    } else {
        /* An arrow key, as in any text box, keeps the text to add to it. */
        dialog->fresh &= dialog->with_keyboard || !(actions & (ACTION_RIGHT | ACTION_LAST));
        return false;
    }
    return true;
}

static Rect text_field(Screen *screen) {
    Rect inside = screen_inside(panel((PromptScreen *)screen));
    return (Rect){inside.x, inside.y, inside.w, WIDGET_ITEM_HEIGHT};
}

static void draw(Screen *screen, DrawList *list) {
    const PromptScreen *dialog = (PromptScreen *)screen;
    Rect inside = screen_inside(panel(dialog));
    widget_panel(list, panel(dialog), dialog->prompt.title);
    bool replaced = dialog->fresh && dialog->composing[0];
    const char *text =
        ui_format(screen->ui, "%s%s", replaced ? "" : dialog->text, dialog->composing);
    widget_field(list, text_field(screen), NULL, text, NULL, WIDGET_FOCUSED | WIDGET_MARKED);
    TextStyle style = {TEXT_SMALL, dialog->error ? COLOR_BAD : COLOR_MUTED, .max_width = inside.w};
    draw_paragraph(list, inside.x, inside.y + MENU_LINE + 8,
                   dialog->error ? dialog->error->message : dialog->prompt.help, style);
}

static const char *describe(Screen *screen) {
    return ((PromptScreen *)screen)->prompt.title;
}

static void clear(Screen *screen) {
    error_clear(&((PromptScreen *)screen)->error);
}

void prompt_open(ScreenStack *stack, Prompt prompt, void *context) {
    static const ScreenType type = {"Typing",
                                    sizeof(PromptScreen),
                                    .overlay = true,
                                    .text_field = text_field,
                                    .describe = describe,
                                    .lay_out = lay_out,
                                    .handle = handle,
                                    .act = act,
                                    .draw = draw,
                                    .clear = clear};
    PromptScreen *dialog = screen_open(stack, &type, NULL);
    dialog->prompt = prompt;
    dialog->prompt.size = prompt.size ? prompt.size : MAX_SIZE;
    dialog->context = context;
    text_store(dialog->text, MAX_SIZE, prompt.text);
    dialog->fresh = true;
    dialog->with_keyboard = stack->ui->controls.using_pad;
}
