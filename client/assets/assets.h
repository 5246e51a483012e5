/* The game's art and sounds, compiled in. art/paint.py and sounds/compose.py make the files. */
#pragma once

#include "base/embedded.h"
#include "view/sound.h"

enum {
    ASSETS_SAMPLE_RATE = 22050
};

/* PNG. view/sprites.h says where each frame is. */
const EmbeddedFile *assets_sprites(void);
/* PNG. */
const EmbeddedFile *assets_icon(void);
/* WAV: one channel of 16-bit samples at ASSETS_SAMPLE_RATE. */
const EmbeddedFile *assets_sound(Sound sound);
