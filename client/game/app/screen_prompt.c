/* A line of text to type or paste. With a pad, it has a keyboard of its own. */
#include "base/macros.h"
#include "game/app/screens.h"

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
    GString *text;
    Error *error;
    bool fresh; /* the first letter replaces the text that it was opened with */
    bool capitals;
    bool with_keyboard;
} Typing;

static Rect panel(const Typing *typing) {
    return screen_panel(600,
                        (float)(196 + HELP_HEIGHT + (typing->with_keyboard ? KEYBOARD_HEIGHT : 0)));
}

/* Takes the first line of it. */
static void add_text(Typing *typing, const char *text) {
    AUTO_FREE char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\r\n"));
    if (typing->fresh) {
        g_string_truncate(typing->text, 0);
    }
    typing->fresh = false;
    if (typing->text->len + strlen(line) < typing->prompt.size) {
        g_string_append(typing->text, line);
    }
}

static char letter_of(const Typing *typing, int index) {
    return typing->capitals ? g_ascii_toupper(letters[index]) : letters[index];
}

static void press_letter(Screen *screen, int letter) {
    add_text((Typing *)screen, (char[]){(char)letter, '\0'});
}

static void toggle_capitals(Screen *screen, int id) {
    (void)id;
    ((Typing *)screen)->capitals ^= true;
}

static void erase(Screen *screen, int id) {
    (void)id;
    Typing *typing = (Typing *)screen;
    const char *last =
        g_utf8_find_prev_char(typing->text->str, typing->text->str + typing->text->len);
    g_string_truncate(typing->text, last ? (size_t)(last - typing->text->str) : 0);
    typing->fresh = false;
}

static void paste(Typing *typing) {
    char *(*paste_text)(void) = typing->screen.app->desktop.paste_text;
    AUTO_FREE char *text = paste_text ? paste_text() : NULL;
    if (text) {
        add_text(typing, g_strstrip(text));
    }
}

/* It closes first, so that whatever the answer opens stands on the asker. */
static void submit(Screen *screen, int id) {
    (void)id;
    Typing *typing = (Typing *)screen;
    AUTO_FREE char *text = g_strstrip(text_copy(typing->text->str));
    AUTO(Error) error = NULL;
    screen_close(screen);
    if (!typing->prompt.entered(screen->parent, text, &error)) {
        typing->prompt.text = text;
        prompt_open(screen->app, typing->prompt);
        Typing *again = (Typing *)screen_top(screen->app);
        again->error = TAKE(error);
        again->fresh = false;
    }
}

static void lay_out_keyboard(Typing *typing, Menu *menu, Rect row) {
    for (int first = 0; letters[first]; first += COLUMNS) {
        Entry keys[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            char letter = letter_of(typing, first + i);
            keys[i] = (Entry){.item.label = app_format(typing->screen.app, "%c", letter),
                              .id = (unsigned char)letter,
                              .choose = press_letter};
        }
        menu_add_row(menu, row, keys, COLUMNS);
        row.y += KEY_HEIGHT + MENU_GAP;
    }
    const Entry others[] = {
        {.item.label = typing->capitals ? "abc" : "ABC", .choose = toggle_capitals},
        {.item.label = "Space", .id = ' ', .choose = press_letter},
        {.item.label = "Erase", .choose = erase},
    };
    menu_add_row(menu, row, others, COUNT_OF(others));
}

static void lay_out(Screen *screen, Menu *menu) {
    Typing *typing = (Typing *)screen;
    Rect foot = screen_foot(panel(typing));
    bool keyboard = typing->with_keyboard;
    if (keyboard) {
        lay_out_keyboard(typing, menu,
                         (Rect){foot.x, foot.y - KEYBOARD_HEIGHT, foot.w, KEY_HEIGHT});
        menu_hint(menu, "A", "Type");
        menu_hint(menu, "X", "Erase");
    } else {
        menu_hint(menu, "Ctrl|V", "Paste");
    }
    const Entry buttons[] = {
        {.item.label = "OK", .mouse_only = !keyboard, .choose = submit},
        {.item.label = "Cancel", .mouse_only = !keyboard, .choose = screen_choose_close},
    };
    menu_add_row(menu, foot, buttons, COUNT_OF(buttons));
    menu_hint(menu, keyboard ? "Start" : "Enter", "OK");
    menu_hint(menu, hint_for_action(screen->app, ACTION_BACK), "Cancel");
}

static bool handle(Screen *screen, const AppEvent *event) {
    Typing *typing = (Typing *)screen;
    typing->with_keyboard = screen->app->controls.using_pad;
    if (event->kind == APP_EVENT_TEXT) {
        add_text(typing, event->text);
    }
    return false;
}

static bool act(Screen *screen, Actions actions) {
    Typing *typing = (Typing *)screen;
    Actions done = typing->with_keyboard ? ACTION_PAUSE : ACTION_CONFIRM;
    if (actions & ACTION_LETTER) {
        return true;
    }
    if (actions & ACTION_ERASE) {
        erase(screen, 0);
    } else if (actions & ACTION_PASTE) {
        paste(typing);
    } else if (actions & done) {
        submit(screen, 0);
    } else {
        /* An arrow key, as in any text box, keeps the text to add to it. */
        typing->fresh &= typing->with_keyboard || !(actions & (ACTION_RIGHT | ACTION_LAST));
        return false;
    }
    return true;
}

static void draw(Screen *screen, DrawList *list) {
    const Typing *typing = (Typing *)screen;
    Rect inside = screen_inside(panel(typing));
    widget_panel(list, panel(typing), typing->prompt.title);
    widget_field(list, (Rect){inside.x, inside.y, inside.w, WIDGET_ITEM_HEIGHT}, NULL,
                 typing->text->str, NULL, WIDGET_FOCUSED | WIDGET_MARKED);
    TextStyle style = {TEXT_SMALL, typing->error ? COLOR_BAD : COLOR_MUTED, .max_width = inside.w};
    draw_paragraph(list, inside.x, inside.y + MENU_LINE + 8,
                   typing->error ? typing->error->message : typing->prompt.help, style);
}

static const char *describe(Screen *screen) {
    return ((Typing *)screen)->prompt.title;
}

static void clear(Screen *screen) {
    Typing *typing = (Typing *)screen;
    g_string_free(typing->text, TRUE);
    error_clear(&typing->error);
}

void prompt_open(App *app, Prompt prompt) {
    static const ScreenType type = {
        "Typing",           sizeof(Typing),   .overlay = true, .typing = true, .describe = describe,
        .lay_out = lay_out, .handle = handle, .act = act,      .draw = draw,   .clear = clear};
    Typing *typing = screen_open(app, &type);
    typing->prompt = prompt;
    typing->prompt.size = prompt.size ? prompt.size : MAX_SIZE;
    typing->text = g_string_new(prompt.text);
    typing->fresh = true;
    typing->with_keyboard = app->controls.using_pad;
}
