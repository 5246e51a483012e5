#include "preview/image.h"

#include "base/macros.h"

#include <assert.h>
#include <png.h>

enum {
    CHANNELS = 4,
    ALPHA = 3
};

static uint8_t *pixel_at(const Image *image, int x, int y) {
    return image->rgba + ((size_t)y * (size_t)image->width + (size_t)x) * CHANNELS;
}

static Image allocate(int width, int height) {
    return (Image){width,
                   height,
                   {0, 0, width, height},
                   memory_new(uint8_t, (size_t)width * (size_t)height * CHANNELS)};
}

static unsigned channel_of(Color color, int channel) {
    return color >> (8 * (ALPHA - channel)) & 0xff;
}

Image image_new(int width, int height, Color color) {
    Image image = allocate(width, height);
    image_fill(&image, image.clip, color);
    return image;
}

Image image_decode(const EmbeddedFile *png) {
    png_image header = {.version = PNG_IMAGE_VERSION};
    bool is_read = png_image_begin_read_from_memory(&header, png->data, png->size);
    header.format = PNG_FORMAT_RGBA;
    Image image = allocate((int)header.width, (int)header.height);
    is_read = is_read && png_image_finish_read(&header, NULL, image.rgba, 0, NULL);
    assert(is_read);
    return image;
}

Blob *image_encode(const Image *image) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)image->width,
                        .height = (png_uint_32)image->height,
                        .format = PNG_FORMAT_RGBA,
                        .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    AUTO_FREE uint8_t *data = memory_new(uint8_t, size);
    bool is_written = png_image_write_to_memory(&header, data, &size, false, image->rgba, 0, NULL);
    assert(is_written);
    return blob_copy(data, size);
}

void image_clear(Image *image) {
    free(image->rgba);
}

PixelBox pixel_box_overlap(PixelBox a, PixelBox b) {
    int x = MAX(a.x, b.x);
    int y = MAX(a.y, b.y);
    return (PixelBox){x, y, MIN(a.x + a.w, b.x + b.w) - x, MIN(a.y + a.h, b.y + b.h) - y};
}

static void blend(uint8_t *pixel, const uint8_t *source, Color tint) {
    unsigned alpha = source[ALPHA] * channel_of(tint, ALPHA) / 0xff;
    for (int i = 0; alpha > 0 && i < ALPHA; i++) {
        unsigned tinted = source[i] * channel_of(tint, i) / 0xff;
        pixel[i] = (uint8_t)((tinted * alpha + pixel[i] * (0xff - alpha)) / 0xff);
    }
    pixel[ALPHA] = 0xff;
}

void image_fill(Image *image, PixelBox box, Color color) {
    Image white = {1, 1, {0, 0, 1, 1}, (uint8_t[]){0xff, 0xff, 0xff, 0xff}};
    image_stamp(image, box, &white, white.clip, color, false);
}

void image_stamp(Image *image, PixelBox box, const Image *source, PixelBox part, Color tint,
                 bool flipped) {
    PixelBox seen = pixel_box_overlap(box, image->clip);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        int row = part.y + (int)((int64_t)(y - box.y) * part.h / box.h);
        for (int x = seen.x; x < seen.x + seen.w; x++) {
            int across = (int)((int64_t)(x - box.x) * part.w / box.w);
            int column = part.x + (flipped ? part.w - 1 - across : across);
            blend(pixel_at(image, x, y), pixel_at(source, column, row), tint);
        }
    }
}
