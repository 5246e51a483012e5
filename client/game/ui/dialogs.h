/* Dialogs that stand over any screen. Each closes before it calls back with `context`, so that what
 * the answer opens stands on the screen that asked. Each copies `text`; other strings must last. */
#pragma once

#include "game/ui/screen.h"

typedef struct {
    const char *title;
    const char *text;
    const char *accept; /* the button's label, or NULL for only a message */
    const char *decline;
    bool risky; /* so the focus starts on declining */
    void (*accepted)(void *context);
} Question;

void question_open(ScreenStack *stack, Question question, void *context);

typedef struct {
    const char *title;
    const char *help;
    const char *text;
    size_t size; /* of the longest text, with its NUL; 0 for as long as any path */
    /* False opens the prompt again, to show the error. */
    bool (*entered)(void *context, const char *text, Error **error);
} Prompt;

void prompt_open(ScreenStack *stack, Prompt prompt, void *context);
