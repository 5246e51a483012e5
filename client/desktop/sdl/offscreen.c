#include "desktop/sdl/offscreen.h"

#include "os/file.h"

#include <SDL_image.h>
#include <glib.h>

Offscreen *offscreen_new(int width, int height, Error **error) {
    AUTO(Offscreen) offscreen = memory_new(Offscreen, 1);
    offscreen->surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    offscreen->renderer = SDL_CreateSoftwareRenderer(offscreen->surface);
    if (!offscreen->renderer) {
        return error_null(error, ERROR_IO, "cannot make a picture: %s", SDL_GetError());
    }
    offscreen->painter = painter_new(offscreen->renderer, error);
    return offscreen->painter ? TAKE(offscreen) : NULL;
}

void offscreen_free(Offscreen *offscreen) {
    RELEASE(offscreen->painter, painter_free);
    RELEASE(offscreen->renderer, SDL_DestroyRenderer);
    SDL_FreeSurface(offscreen->surface);
    free(offscreen);
}

void offscreen_paint(Offscreen *offscreen) {
    painter_paint(offscreen->painter);
    SDL_RenderFlush(offscreen->renderer);
}

bool offscreen_save(const Offscreen *offscreen, const char *path, Error **error) {
    /* Encoded in memory, as SDL would not report a full disk. A PNG is under twice the pixels. */
    int room = 2 * offscreen->surface->pitch * offscreen->surface->h;
    AUTO_FREE void *png = g_malloc((gsize)room);
    SDL_RWops *stream = SDL_RWFromMem(png, room);
    bool encoded = IMG_SavePNG_RW(offscreen->surface, stream, 0) == 0;
    size_t size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    if (!encoded) {
        return error_set(error, ERROR_IO, "cannot encode %s: %s", path, IMG_GetError());
    }
    return file_write(path, png, size, FILE_MODE_SHARED, error);
}
