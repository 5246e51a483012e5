/* What to press, as the player's own keyboard or pad has it, in the form that a Hint takes. The
 * text lasts as app_format()'s does. */
#pragma once

#include "game/app/screen.h"

/* All are for the device that was last used. */
const char *hint_for_keys(App *app, Binding binding, const char *separator);
const char *hint_for_binding(App *app, Binding binding);
const char *hint_for_action(App *app, Action action);

/* The hints of a plain menu: move, choose, back. */
void hint_plain_menu(App *app, Menu *menu);
