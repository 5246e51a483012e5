"""A pixel canvas that paints only in the game's palette, and the reader of the .txt drawings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

HERE = Path(__file__).resolve().parent
VIEW = HERE.parents[1] / "view"

PALETTE: dict[str, tuple[int, int, int, int]] = {
    name.lower(): (int(red, 16), int(green, 16), int(blue, 16), 255)
    for name, red, green, blue in re.findall(r"COLOR_(\w+) 0x(\w\w)(\w\w)(\w\w)FFU",
                                             (VIEW / "palette.h").read_text())
} | {"clear": (0, 0, 0, 0)}

# The letters of the .txt drawings.
INKS = {
    ".": "clear", "K": "ink", "N": "night", "D": "dusk", "l": "slate", "s": "stone", "m": "mist",
    "p": "pale", "w": "white", "b": "berry", "r": "red", "R": "rose", "B": "bark", "W": "wood",
    "u": "rust", "o": "orange", "g": "gold", "c": "cream", "S": "sand", "F": "fern", "L": "leaf",
    "e": "lime", "U": "blue", "a": "azure", "i": "ice", "M": "mint",
}

Point = tuple[float, float]


class Canvas:
    """With `wrap`, whatever leaves one side comes in at the other, so the picture tiles."""

    def __init__(self, width: int, height: int, color: str = "clear", wrap: bool = False) -> None:
        self.width, self.height, self.wrap = width, height, wrap
        self.image = Image.new("RGBA", (width, height), PALETTE[color])
        self.pen = ImageDraw.Draw(self.image)

    @staticmethod
    def of_pixels(width: int, height: int, pixels: Iterable[Sequence[int]]) -> Canvas:
        return Canvas.of(Image.frombytes("RGBA", (width, height), b"".join(map(bytes, pixels))))

    @staticmethod
    def of(image: Image.Image) -> Canvas:
        canvas = Canvas(*image.size)
        canvas.image.paste(image)
        return canvas

    def places(self, x: float, y: float) -> Iterator[tuple[int, int]]:
        steps = (-1, 0, 1) if self.wrap else (0,)
        for across in steps:
            for down in steps:
                yield round(x) + across * self.width, round(y) + down * self.height

    def rect(self, x: float, y: float, width: int, height: int, color: str) -> None:
        for left, top in self.places(x, y):
            self.pen.rectangle((left, top, left + width - 1, top + height - 1), PALETTE[color])

    def dot(self, x: float, y: float, color: str) -> None:
        self.rect(x, y, 1, 1, color)

    def oval(self, x: float, y: float, across: int, down: int, color: str) -> None:
        for cx, cy in self.places(x, y):
            self.pen.ellipse((cx - across, cy - down, cx + across, cy + down), PALETTE[color])

    def disc(self, x: float, y: float, radius: int, color: str) -> None:
        self.oval(x, y, radius, radius, color)

    def polygon(self, points: Sequence[Point], color: str) -> None:
        for dx, dy in self.places(0, 0):
            self.pen.polygon([(round(x) + dx, round(y) + dy) for x, y in points], PALETTE[color])

    def line(self, points: Sequence[Point], color: str, width: int = 1) -> None:
        for dx, dy in self.places(0, 0):
            moved = [(round(x) + dx, round(y) + dy) for x, y in points]
            self.pen.line(moved, PALETTE[color], width)

    def arch(self, x: int, top: int, radius: int, height: int, color: str) -> None:
        self.disc(x, top + radius, radius, color)
        self.rect(x - radius, top + radius, 2 * radius + 1, height - radius, color)

    def glow(self, x: int, y: int, radius: int, color: str, fringe: int = 5) -> None:
        """A disc whose edge thins out in a checker."""
        self.disc(x, y, radius - fringe, color)
        for dy in range(-radius, radius + 1):
            for dx in range(-radius + (radius + dy) % 2, radius + 1, 2):
                reach = radius - (fringe // 2 if dy % 2 else 0)
                if (radius - fringe - 1) ** 2 < dx * dx + dy * dy <= reach * reach:
                    self.dot(x + dx, y + dy, color)

    def stamp(self, other: Canvas, x: float, y: float) -> None:
        for place in self.places(x, y):
            self.image.paste(other.image, place, other.image)

    def crop(self, x: int, y: int, width: int, height: int) -> Canvas:
        return Canvas.of(self.image.crop((x, y, x + width, y + height)))

    def scaled(self, factor: int) -> Canvas:
        size = (self.width * factor, self.height * factor)
        return Canvas.of(self.image.resize(size, Image.NEAREST))

    def mirrored(self) -> Canvas:
        return Canvas.of(self.image.transpose(Image.FLIP_LEFT_RIGHT))

    def turned(self, quarters: int) -> Canvas:
        """Clockwise."""
        return Canvas.of(self.image.rotate(-90 * quarters, expand=True))

    def recolored(self, swaps: dict[str, str]) -> Canvas:
        table = {PALETTE[old]: PALETTE[new] for old, new in swaps.items()}
        pixels = (table.get(pixel, pixel) for pixel in self.image.getdata())
        return Canvas.of_pixels(self.width, self.height, pixels)

    def masked(self, shape: Canvas) -> Canvas:
        canvas = Canvas(self.width, self.height)
        alpha = ImageChops.multiply(self.image.getchannel("A"), shape.image.getchannel("A"))
        canvas.image.paste(self.image, (0, 0), alpha)
        return canvas

    def outlined(self, color: str = "ink") -> Canvas:
        """One pixel larger on every side."""
        canvas = Canvas(self.width + 2, self.height + 2)
        for x, y in ((0, 1), (2, 1), (1, 0), (1, 2)):
            canvas.image.paste(PALETTE[color], (x, y), self.image)
        canvas.stamp(self, 1, 1)
        return canvas


def read_drawings(name: str) -> dict[str, Canvas]:
    drawings = {}
    for title, block in re.findall(r"^\[(\w+)\]\n((?:[.\w]+\n)+)", (HERE / name).read_text(), re.M):
        rows = block.split()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"{name}: the rows of [{title}] differ in length")
        drawings[title] = Canvas.of_pixels(
            len(rows[0]), len(rows), (PALETTE[INKS[letter]] for letter in "".join(rows)))
    return drawings


# Frames by the name that they get in sprites.h.
Sprites = dict[str, list[Canvas]]
