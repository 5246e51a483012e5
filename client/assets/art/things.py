"""Pick-ups, the flag, the door, hazards, orbs, the tide, icons and the logo."""

import math

from canvas import PALETTE, Canvas, Sprites, read_drawings

THINGS = read_drawings("things.txt")
LETTERS = read_drawings("logo.txt")


def outlined(*names: str) -> list[Canvas]:
    return [THINGS[name].outlined() for name in names]


def flag(frame: int) -> Canvas:
    canvas = Canvas(22, 30)
    for x in range(16):
        sway = round(math.sin(x / 2.6 - frame * math.pi / 2) * min(x, 6) / 4)
        for y in range(12):
            canvas.dot(4 + x, 4 + y + sway, "white" if (x // 4 + y // 4) % 2 else "red")
    canvas.rect(2, 2, 1, 28, "white")
    canvas.rect(3, 2, 1, 28, "mist")
    canvas.rect(1, 0, 4, 3, "gold")
    canvas.rect(0, 28, 6, 2, "stone")
    return canvas.outlined()


def furled_flag() -> Canvas:
    """While coins are missing."""
    return flag(0).recolored({"red": "slate", "white": "stone", "gold": "stone", "mist": "slate"})


def door() -> Canvas:
    canvas = Canvas(16, 16, "blue")
    for x in range(0, 16, 4):
        canvas.rect(x, 0, 1, 16, "navy")
        canvas.rect(x + 1, 0, 1, 16, "azure")
    canvas.rect(0, 6, 16, 3, "slate")
    canvas.rect(0, 6, 16, 1, "stone")
    for x in range(2, 16, 4):
        canvas.dot(x, 7, "pale")
    return canvas


def spikes() -> Canvas:
    """Two, pointing up. They fill their box, so all that looks safe is."""
    canvas = Canvas(16, 8)
    for x in range(0, 16, 8):
        canvas.stamp(THINGS["spike"], x, 0)
    return canvas


def orb(frame: int) -> Canvas:
    canvas = Canvas(15, 15)
    for radius, color in ((7, "fern"), (6, "mint"), (3 + frame % 2, "white")):
        canvas.disc(7, 7, radius, color)
    canvas.stamp(THINGS["arrow"].recolored({"white": "pine"}), 4, 4 - frame // 2)
    return canvas.outlined()


def ring() -> Canvas:
    canvas = Canvas(17, 17)
    canvas.disc(8, 8, 8, "white")
    canvas.disc(8, 8, 7, "clear")
    return canvas


def lamp(frame: int) -> Canvas:
    """A checkpoint: dark in frame 0, and burning in the others."""
    canvas = Canvas(11, 26)
    canvas.rect(4, 10, 3, 16, "stone")
    canvas.rect(4, 10, 1, 16, "mist")
    canvas.rect(2, 24, 7, 2, "stone")
    canvas.polygon([(0, 3), (5, 0), (10, 3)], "mist")
    canvas.rect(1, 4, 9, 7, "stone")
    canvas.rect(2, 4, 7, 6, "lime" if frame else "night")
    if frame:
        canvas.oval(5, 7, frame, 2, "white")
    return canvas.outlined()


def wave(colors: tuple[str, str, str]) -> Canvas:
    canvas = Canvas(64, 16)
    for x in range(64):
        top = round(4 + 2.2 * math.sin(x * math.pi / 32) + 1.3 * math.sin(x * math.pi / 16 + 1))
        for color, depth in zip(colors, (0, 1, 3 + x % 2)):
            canvas.rect(x, top + depth, 1, 16, color)
    return canvas


def depths() -> Canvas:
    """The tide below its waves: darker by bands, with bubbles."""
    canvas = Canvas(64, 48, "violet")
    for top, color in ((8, "slate"), (30, "dusk")):
        for x in range(64):
            y = top + round(2 * math.sin((x + top) * math.pi / 32))
            canvas.rect(x, y + 3, 1, 48, color)
            canvas.dot(x, y + 1 + x % 2, color)
    for x, y, radius in ((9, 5, 2), (40, 19, 2), (55, 8, 1), (22, 27, 1), (47, 40, 1)):
        box = (x - radius, y - radius, x + radius, y + radius)
        canvas.pen.ellipse(box, outline=PALETTE["lilac"])
    return canvas


def puff(radius: int) -> Canvas:
    canvas = Canvas(2 * radius + 1, 2 * radius + 1)
    canvas.disc(radius, radius, radius, "white")
    return canvas


def letter(name: str, bands: tuple[str, str, str, str]) -> Canvas:
    shape = LETTERS[name].scaled(4)
    paint = Canvas(shape.width, shape.height, bands[1])
    paint.rect(0, 18, shape.width, 20, bands[2])
    for x in range(shape.width):
        paint.dot(x, 16 + x % 2, bands[2])
    rim = Canvas(shape.width, shape.height + 3)
    for depth in (3, 2, 1):
        rim.stamp(shape.recolored({"white": bands[3]}), 0, depth)
    rim.stamp(shape.recolored({"white": bands[0]}), 0, 0)
    inner = Canvas(shape.width, shape.height)
    inner.stamp(shape, 1, 1)
    rim.stamp(paint.masked(shape).masked(inner), 0, 0)
    return rim.outlined().outlined()


def logo() -> Canvas:
    """The ghost's letters drift, and the climb's go up like stairs."""
    cold, warm = ("white", "white", "ice", "blue"), ("cream", "gold", "orange", "berry")
    canvas = Canvas(264, 55)
    x = 0
    for index, (name, top) in enumerate(zip("GHOSTCLIMB", (16, 16, 10, 16, 16, 16, 12, 8, 4, 0))):
        glyph = letter(name, cold if index < 5 else warm)
        canvas.stamp(glyph, x, top)
        x += glyph.width - 1
    return canvas.crop(0, 0, x + 1, canvas.height)


def sprites() -> Sprites:
    coins = outlined("coin_0", "coin_1", "coin_2")
    arrow, pointer = THINGS["arrow"], THINGS["pointer"].outlined()
    return {
        "COIN": [coins[0], coins[0], coins[1], coins[2], coins[1].mirrored()],
        "KEY": outlined("key"),
        "LOCK": outlined("lock"),
        "DOOR": [door()],
        "FLAG": [flag(frame) for frame in range(4)],
        "FLAG_SHUT": [furled_flag()],
        "COIL": outlined("coil"),
        "BRACKET": outlined("bracket"),
        "ROTOR": outlined("rotor_0", "rotor_1"),
        "CHUNK": outlined("chunk_0", "chunk_1", "chunk_2"),
        "SPIKES": [spikes().turned(turn) for turn in range(4)],
        "GUST": [THINGS["gust"].turned(turn + 3) for turn in range(4)],
        "ORB": [orb(frame) for frame in range(4)],
        "RING": [ring()],
        "LAMP": [lamp(frame) for frame in range(3)],
        "CHEVRON": [THINGS["chevron"].turned(turn) for turn in range(4)],
        "PENNANT": outlined("pennant_0", "pennant_1"),
        "WAVE_BACK": [wave(("lilac", "violet", "slate"))],
        "WAVE": [wave(("white", "lilac", "violet"))],
        "DEPTHS": [depths()],
        "PUFF": [puff(radius) for radius in (3, 2, 1)],
        "ARROW": [arrow.turned(turn) for turn in range(4)],
        "POINTER": [pointer.turned(turn + 2) for turn in range(4)],
        "ICON": outlined(*(name for name in THINGS if name.startswith("icon_"))),
        "LOGO": [logo()],
    }
