#!/usr/bin/python3
"""Paints the game's sprites and icon and the web pages' pictures, and writes view/sprites.[ch].

Run it after changing a drawing, a painter or the palette. It needs Pillow (python3-pil). With a
folder as its argument, it writes everything there instead."""

import sys
from pathlib import Path

from PIL import Image

import ascent_scenery
import runner
import scenery
import terrain
import things
from canvas import HERE, PALETTE, VIEW, Canvas, Sprites

ATLAS_WIDTH = 1024
NOTICE = "Written by client/assets/art/paint.py: change that, not this."

HEADER = f"""/* Where each frame is in client/assets/sprites.png.
 * A name is the index of its first frame.
 * {NOTICE} */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {{
    SPRITE_SCALE = 2 /* logical pixels to a pixel of art */
}};

enum {{
%s}};

typedef struct {{
    uint16_t x, y, width, height;
    bool opaque;
}} SpriteFrame;

extern const SpriteFrame sprite_frames[SPRITE_COUNT];

/* By frame of a runner's sheet: how far the head is pushed right and down, in pixels of art. */
extern const int8_t sprite_head_shifts[SPRITE_GHOST_FRAMES][2];
"""

TABLE = f"""/* {NOTICE} */
#include "view/sprites.h"

// clang-format off
const SpriteFrame sprite_frames[SPRITE_COUNT] = {{
%s}};

const int8_t sprite_head_shifts[SPRITE_GHOST_FRAMES][2] = {{
%s}};
"""


def pack(frames: list[Canvas]) -> tuple[Canvas, dict[int, tuple[int, int]]]:
    """On shelves, tallest first, a pixel apart so that scaling never picks up a neighbour."""
    places = {}
    x = y = bottom = 0
    for index in sorted(range(len(frames)), key=lambda index: -frames[index].height):
        if x + frames[index].width > ATLAS_WIDTH:
            x, y = 0, bottom + 1
        places[index] = (x, y)
        x += frames[index].width + 1
        bottom = max(bottom, y + frames[index].height)
    atlas = Canvas(ATLAS_WIDTH, bottom)
    for index, place in places.items():
        atlas.stamp(frames[index], *place)
    return atlas, places


def in_rows(cells: list[str], count: int) -> str:
    return "".join(f"    {' '.join(cells[at:at + count])}\n" for at in range(0, len(cells), count))


def write_table(sprites: Sprites, places: dict[int, tuple[int, int]], folder: Path) -> None:
    names, rows, index = "", "", 0
    for name, frames in sprites.items():
        names += f"    SPRITE_{name} = {index},\n"
        if len(frames) > 1:
            names += f"    SPRITE_{name}_FRAMES = {len(frames)},\n"
        cells = []
        for frame in frames:
            opaque = int(min(frame.image.getchannel("A").tobytes()) == 255)
            cells.append("{%d, %d, %d, %d, %d}," % (*places[index], *frame.image.size, opaque))
            index += 1
        rows += f"    /* {name} */\n{in_rows(cells, 3)}"
    shifts = in_rows(["{%d, %d}," % shift for shift in runner.head_shifts()], 10)
    (folder / "sprites.h").write_text(HEADER % f"{names}    SPRITE_COUNT = {index},\n")
    (folder / "sprites.c").write_text(TABLE % (rows, shifts))


def indexed(canvas: Canvas) -> Image.Image:
    """With a palette, the file is much smaller."""
    colors = sorted(PALETTE.values(), key=lambda color: color[3])
    numbers = {color: number for number, color in enumerate(colors)}
    image = Image.frombytes("P", canvas.image.size,
                            bytes(numbers[pixel] for pixel in canvas.image.getdata()))
    image.putpalette([part for color in colors for part in color[:3]])
    image.info["transparency"] = 0
    return image


def icon(sprites: Sprites) -> Canvas:
    canvas = Canvas(32, 32)
    for inset, color in ((0, "ink"), (1, "navy")):
        canvas.rect(inset + 2, inset, 28 - 2 * inset, 32 - 2 * inset, color)
        canvas.rect(inset, inset + 2, 32 - 2 * inset, 28 - 2 * inset, color)
        canvas.rect(inset + 1, inset + 1, 30 - 2 * inset, 30 - 2 * inset, color)
    canvas.glow(16, 15, 14, "cobalt", 3)
    canvas.stamp(sprites["GHOST"][0].recolored({"white": "ice", "pale": "azure"}), 9, 0)
    canvas.stamp(sprites["RUNNER_RUN"][0], 0, 11)
    return canvas.scaled(8)


def home_screen_icon(sprites: Sprites) -> Canvas:
    """Filled to its edges, with a margin, as phones cut an icon to a shape of their own."""
    canvas = Canvas(64, 64, "navy")
    canvas.glow(32, 32, 24, "cobalt", 5)
    canvas.stamp(sprites["GHOST"][0].recolored({"white": "ice", "pale": "azure"}), 25, 16)
    canvas.stamp(sprites["RUNNER_RUN"][0], 16, 27)
    return canvas.scaled(8)


def side_by_side(frames: list[Canvas]) -> Canvas:
    strip = Canvas(frames[0].width * len(frames), frames[0].height)
    for index, frame in enumerate(frames):
        strip.stamp(frame, index * frame.width, 0)
    return strip


def main() -> None:
    elsewhere = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    sprites = runner.sprites() | terrain.sprites() | things.sprites() | scenery.sprites()
    for name, frames in ascent_scenery.sprites().items():
        sprites[name] += frames
    atlas, places = pack([frame for frames in sprites.values() for frame in frames])
    pictures = {"ghostclimb": icon(sprites), "logo": sprites["LOGO"][0],
                "icons": side_by_side(sprites["ICON"]), "backdrop": scenery.sky_far(),
                "home_screen": home_screen_icon(sprites)}
    for name, picture in pictures.items():
        picture.image.save((elsewhere or HERE.parent) / f"{name}.png", optimize=True)
    indexed(atlas).save((elsewhere or HERE.parent) / "sprites.png", optimize=True)
    write_table(sprites, places, elsewhere or VIEW)


if __name__ == "__main__":
    main()
