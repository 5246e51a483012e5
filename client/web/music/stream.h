/* music/music.h, as browser/music.js calls it. */
#pragma once

#include "music/music.h"

#pragma GCC visibility push(default)

typedef struct MusicStream MusicStream;

/* It lasts as long as the page. */
MusicStream *stream_new(size_t chunk_size);
/* The next chunk, valid until the next call. The arguments after the first are a MusicMood. */
const float *stream_next(MusicStream *stream, SongId song, bool running, float height_m,
                         unsigned combo, float tide, unsigned music_percent,
                         unsigned rumble_percent);
float stream_limit(float sample);

#pragma GCC visibility pop
