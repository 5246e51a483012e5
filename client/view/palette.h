/* The game's one palette. The art is painted from these same lines: see client/assets/art. */
#pragma once

#include <stdint.h>

typedef uint32_t Color; /* 0xRRGGBBAA */

#define COLOR_INK 0x120e23FFU
#define COLOR_NIGHT 0x1d1836FFU
#define COLOR_SHADE 0x241e43FFU
#define COLOR_DUSK 0x2b2450FFU
#define COLOR_SLATE 0x433d70FFU
#define COLOR_STONE 0x67669aFFU
#define COLOR_MIST 0xa3a6ccFFU
#define COLOR_PALE 0xdadff2FFU
#define COLOR_WHITE 0xffffffFFU
#define COLOR_PLUM 0x3d1f42FFU
#define COLOR_GRAPE 0x53244aFFU
#define COLOR_WINE 0x6b2a52FFU
#define COLOR_BERRY 0xad355eFFU
#define COLOR_RED 0xf0525cFFU
#define COLOR_ROSE 0xff9aa2FFU
#define COLOR_UMBER 0x2e1e2bFFU
#define COLOR_SOOT 0x3e272fFFU
#define COLOR_BARK 0x4f3133FFU
#define COLOR_WOOD 0x85503bFFU
#define COLOR_RUST 0xc2733fFFU
#define COLOR_ORANGE 0xf7943aFFU
#define COLOR_GOLD 0xffcb47FFU
#define COLOR_CREAM 0xfff1bdFFU
#define COLOR_SAND 0xe3b584FFU
#define COLOR_ABYSS 0x11283aFFU
#define COLOR_MOSS 0x143644FFU
#define COLOR_PINE 0x17454dFFU
#define COLOR_FERN 0x24705bFFU
#define COLOR_LEAF 0x46ab5eFFU
#define COLOR_LIME 0xa8e368FFU
#define COLOR_NAVY 0x23367aFFU
#define COLOR_COBALT 0x2a4b99FFU
#define COLOR_BLUE 0x3163b8FFU
#define COLOR_AZURE 0x4c9de6FFU
#define COLOR_ICE 0x9fe3f7FFU
#define COLOR_MINT 0x5fe6c2FFU
#define COLOR_VIOLET 0x7a48bfFFU
#define COLOR_LILAC 0xc293f5FFU

/* What the screens use them for. */
#define COLOR_TEXT COLOR_WHITE
#define COLOR_MUTED COLOR_MIST
#define COLOR_ACCENT COLOR_GOLD
#define COLOR_GOOD COLOR_LIME
#define COLOR_WARNING COLOR_ORANGE
#define COLOR_BAD COLOR_ROSE

static inline float color_opacity(Color color) {
    return (float)(color & 0xFFU) / 255;
}

/* Scales a colour's opacity by 0 to 1. */
static inline Color color_fade(Color color, float opacity) {
    float kept = opacity < 0 ? 0 : opacity > 1 ? 1 : opacity;
    return (color & ~0xFFU) | (Color)((float)(color & 0xFFU) * kept + 0.5F);
}
