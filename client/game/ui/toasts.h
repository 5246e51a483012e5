/* The last few messages, each shown for about as long as it takes to read. */
#pragma once

#include "view/widgets.h"

enum {
    TOASTS_MAX = 3,
    TOAST_TEXT_SIZE = 512
};

typedef struct {
    Icon icon;
    char text[TOAST_TEXT_SIZE];
    int64_t until_us;
} Toast;

typedef struct {
    Toast shown[TOASTS_MAX]; /* oldest first */
    size_t count;
} Toasts;

/* Makes the text printable. One that is showing already only stays longer. */
void toasts_add(Toasts *toasts, Icon icon, const char *text, int64_t now_us);
/* Drops those that begin so, as they are no longer true. */
void toasts_withdraw(Toasts *toasts, const char *start);
/* Drops those whose time is up, and returns when the next one's is, or INT64_MAX. */
int64_t toasts_expire(Toasts *toasts, int64_t now_us);

/* From the bottom of `room` up, or from its top down. */
void toasts_draw(const Toasts *toasts, DrawList *list, Rect room, bool upwards);
