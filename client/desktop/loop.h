/* The game's main loop. */
#pragma once

#include "desktop/startup/startup.h"

/* Opens the window and runs the app in it until the player leaves.  */
bool loop_play(const CommandLine *command, Error **error);
