/* What the music is told of the game. */
#pragma once

#include "game/screens/screens.h"
#include "music/music.h"

MusicMood mood_of_game(const ScreenStack *screens, const Services *services);
