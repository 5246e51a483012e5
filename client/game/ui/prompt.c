/* A line of text to type or paste. With a pad, it has a keyboard of its own. */
#include "game/ui/dialogs.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_SIZE = 4096,
    COLUMNS = 11,
    KEY_HEIGHT = 36,
    LOW_KEY_HEIGHT = 28,
    LOW_STAGE = 440, /* has no room for the help as well as a keyboard */
    HELP_HEIGHT = 68,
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

static void lay_out_keyboard(PromptScreen *dialog, Menu *menu, float height) {
    for (int first = 0; letters[first]; first += COLUMNS) {
        MenuEntry keys[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            char letter = letter_of(dialog, first + i);
            keys[i] = (MenuEntry){.item.label = ui_format(dialog->screen.ui, "%c", letter),
                                  .id = (unsigned char)letter,
                                  .height = height,
                                  .choose_id = press_letter};
        }
        menu_add_line(menu, keys, COLUMNS);
    }
    const MenuEntry others[] = {
        {.item.label = dialog->capitals ? "abc" : "ABC",
         .height = height,
         .choose = toggle_capitals},
        {.item.label = "Space", .id = ' ', .height = height, .choose_id = press_letter},
        {.item.label = "Erase", .height = height, .choose = erase},
        {.item.label = menu->ui->canvas.compact ? "OK" : NULL, .height = height, .choose = submit},
    };
    menu_add_line(menu, others, COUNT_OF(others));
}

static MenuEntry field_entry(const PromptScreen *dialog) {
    bool replaced = dialog->fresh && dialog->composing[0];
    const char *text =
        ui_format(dialog->screen.ui, "%s%s", replaced ? "" : dialog->text, dialog->composing);
    return (MenuEntry){ENTRY_FIELD, .flags = WIDGET_FOCUSED | WIDGET_MARKED,
                       .item = {.label = "", .value = text}, .share = 4};
}

static void lay_out(Screen *screen, Menu *menu) {
    PromptScreen *dialog = (PromptScreen *)screen;
    bool keyboard = dialog->with_keyboard;
    bool compact = screen->ui->canvas.compact;
    bool cramped = keyboard && screen->ui->canvas.height < LOW_STAGE;
    const char *help = cramped ? NULL : dialog->prompt.help;
    menu->title = dialog->prompt.title;
    menu->mouse_only = !keyboard;
    /* A phone's keyboard may leave room for only the title and one line. */
    menu->at_top = compact && !keyboard;
    const MenuEntry line[] = {field_entry(dialog),
                              {.item.label = menu->at_top ? "OK" : NULL, .choose = submit}};
    menu_add_line(menu, line, COUNT_OF(line));
    menu_add(menu,
             (MenuEntry){ENTRY_TEXT, .item.label = dialog->error ? dialog->error->message : help,
                         .style = {TEXT_SMALL, .color = dialog->error ? COLOR_BAD : COLOR_MUTED},
                         .height = compact ? 0 : HELP_HEIGHT});
    if (keyboard) {
        lay_out_keyboard(dialog, menu, cramped ? LOW_KEY_HEIGHT : KEY_HEIGHT);
        menu_hint(menu, "A", "Type");
        menu_hint(menu, "X", "Erase");
    } else {
        menu_hint(menu, "Ctrl|V", "Paste");
    }
    const MenuEntry buttons[] = {
        {.item.label = compact ? NULL : "OK", .choose = submit},
        {.item.label = "Cancel", .goes_back = true, .choose = screen_close},
    };
    menu_add_buttons(menu, buttons, COUNT_OF(buttons));
    menu_hint(menu, keyboard ? "Start" : "Enter", "OK");
    menu_hint_action(menu, ACTION_BACK, "Cancel");
}

static bool handle(Screen *screen, const AppEvent *event) {
    PromptScreen *dialog = (PromptScreen *)screen;
    dialog->with_keyboard = screen->ui->controls.using_pad;
    if (event->kind == APP_EVENT_TEXT) {
        add_text(dialog, event->text);
        dialog->composing[0] = '\0';
    } else if (event->kind == APP_EVENT_EDITED && strlen(event->text) < dialog->prompt.size) {
        dialog->fresh = true;
        add_text(dialog, event->text);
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
    Menu menu;
    screen_lay_out(screen, &menu);
    return menu_find(&menu, ENTRY_FIELD)->rect;
}

static const char *typed(Screen *screen) {
    return ((PromptScreen *)screen)->text;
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
                                    .width = 600,
                                    .overlay = true,
                                    .text_field = text_field,
                                    .typed = typed,
                                    .describe = describe,
                                    .lay_out = lay_out,
                                    .handle = handle,
                                    .act = act,
                                    .clear = clear};
    PromptScreen *dialog = screen_open(stack, &type, NULL);
    dialog->prompt = prompt;
    dialog->prompt.size = prompt.size ? prompt.size : MAX_SIZE;
    dialog->context = context;
    text_store(dialog->text, MAX_SIZE, prompt.text);
    dialog->fresh = true;
    dialog->with_keyboard = stack->ui->controls.using_pad;
}
