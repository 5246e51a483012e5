#include "web/music/stream.h"

#include "base/memory.h"

struct MusicStream {
    Music *music;
    size_t chunk_size;
    float chunk[];
};

MusicStream *stream_new(size_t chunk_size) {
    MusicStream *stream = memory_alloc(sizeof *stream + chunk_size * sizeof(float));
    *stream = (MusicStream){music_new(), chunk_size};
    return stream;
}

const float *stream_next(MusicStream *stream, SongId song, bool running, float height_m,
                         unsigned combo, float tide, unsigned music_percent,
                         unsigned rumble_percent) {
    MusicMood mood = {song, running, height_m, combo, tide, music_percent, rumble_percent};
    music_render(stream->music, &mood, stream->chunk, stream->chunk_size);
    return stream->chunk;
}

float stream_limit(float sample) {
    return music_limit(sample);
}
