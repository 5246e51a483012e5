/* The game's main loop. */
#pragma once

#include "game/app/app.h"

/* Opens the window and runs the app in it until the player leaves. Fills in options.desktop. */
bool loop_play(AppOptions options, Error **error);
