/* What to press, as it is printed on the keyboard or pad that was last used. The text lasts as
 * ui_format()'s does. */
#pragma once

#include "game/ui/ui.h"

const char *key_labels_of_binding(Ui *ui, Binding binding, const char *separator);
const char *key_label_of_action(Ui *ui, Action action);
