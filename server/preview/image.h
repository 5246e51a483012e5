/* Pixels in memory: enough to paint the game's art with no display. Any thread. */
#pragma once

#include "base/blob.h"
#include "base/embedded.h"
#include "view/palette.h"

typedef struct {
    int x, y, w, h;
} PixelBox;

typedef struct {
    int width, height;
    PixelBox clip; /* painting touches only this. It must lie within the image */
    uint8_t *rgba;
} Image;

/* Opaque. */
Image image_new(int width, int height, Color color);
/* Of one of our own PNG files. */
Image image_decode(const EmbeddedFile *png);
Blob *image_encode(const Image *image);
void image_clear(Image *image);
DEFINE_AUTO_CLEAR(Image, image_clear)

PixelBox pixel_box_overlap(PixelBox a, PixelBox b);

void image_fill(Image *image, PixelBox box, Color color);
/* Stretches a part of `source` over `box`, with its colours multiplied by `tint`. */
void image_stamp(Image *image, PixelBox box, const Image *source, PixelBox part, Color tint,
                 bool flipped);
