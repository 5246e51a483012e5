#include "game/ui/toasts.h"

#include "base/macros.h"

#include <string.h>

enum {
    BASE_US = 2500000,
    PER_LETTER_US = 40000,
    GAP = 4,
};

static void remove_at(Toasts *toasts, size_t index) {
    toasts->count--;
    memmove(&toasts->shown[index], &toasts->shown[index + 1],
            (toasts->count - index) * sizeof(Toast));
}

void toasts_withdraw(Toasts *toasts, const char *start) {
    for (size_t i = toasts->count; i-- > 0;) {
        if (text_starts_with(toasts->shown[i].text, start)) {
            remove_at(toasts, i);
        }
    }
}

void toasts_add(Toasts *toasts, Icon icon, const char *text, int64_t now_us) {
    AUTO_FREE char *printable = text_printable(text);
    Toast toast = {.icon = icon};
    text_store(toast.text, sizeof toast.text, printable);
    toast.until_us = now_us + BASE_US + PER_LETTER_US * (int64_t)text_char_count(toast.text);
    toasts_withdraw(toasts, toast.text);
    if (toasts->count == TOASTS_MAX) {
        remove_at(toasts, 0);
    }
    toasts->shown[toasts->count++] = toast;
}

int64_t toasts_expire(Toasts *toasts, int64_t now_us) {
    int64_t next_us = INT64_MAX;
    for (size_t i = toasts->count; i-- > 0;) {
        if (toasts->shown[i].until_us <= now_us) {
            remove_at(toasts, i);
        } else {
            next_us = MIN(next_us, toasts->shown[i].until_us);
        }
    }
    return next_us;
}

void toasts_draw(const Toasts *toasts, DrawList *list, Rect room, bool upwards) {
    float taken = 0;
    for (const Toast *toast = toasts->shown; toast < toasts->shown + toasts->count; toast++) {
        float height = widget_toast_height(list, room.w, toast->text);
        float top = room.y + (upwards ? room.h - taken - height : taken);
        widget_toast(list, (Rect){room.x, top, room.w, height}, toast->icon, toast->text);
        taken += height + GAP;
    }
}
