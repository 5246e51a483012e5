"""The backdrops of the zones that only `ascent` and its levels have, as in scenery.py."""

import math
from random import Random

from canvas import Canvas, Sprites
from scenery import COLUMN, FAR, FRAMES, banner, cloud, foliage, pillar, scatter, streak, trunk
from terrain import Stone, masonry

# Courtyard


def turret(canvas: Canvas, x: int, top: int, half: int, colors: tuple[str, str]) -> None:
    """Its foot is hidden by what is painted next."""
    canvas.rect(x - half, top, 2 * half, 150, colors[0])
    canvas.polygon([(x - half - 5, top), (x, top - 3 * half), (x + half + 4, top)], colors[0])
    for y in range(top + 14, top + 90, 30):
        canvas.arch(x + y // 30 % 2 * half - half // 2, y, 2, 9, colors[1])


def courtyard_far() -> Canvas:
    canvas = Canvas(*FAR, "dusk", wrap=True)
    random = Random(17)
    canvas.glow(120, 60, 52, "slate", 10)
    canvas.disc(120, 60, 20, "mist")
    canvas.disc(128, 55, 17, "slate")
    for x, y in scatter(random, 10, 6):
        canvas.dot(x, y, "stone")
    for x in range(20, 480, 68):
        turret(canvas, x, random.randint(110, 160), random.randint(8, 12), ("shade", "bark"))
    for x in (50, 230, 370):
        turret(canvas, x, random.randint(160, 190), 19, ("night", "wood"))
    canvas.rect(0, 250, 480, 90, "night")
    for x in range(0, 480, 20):
        canvas.rect(x, 242, 12, 8, "night")
    for x in range(30, 480, 60):
        canvas.arch(x, 280, 16, 60, "shade")
    for x in range(0, 480, 40):
        streak(canvas, x, 336 + random.randint(-4, 4), 40, "dusk")
    return canvas


# Chimneys


def rose_window(canvas: Canvas, x: int, y: int) -> None:
    for radius, color in ((66, "night"), (64, "slate"), (60, "night")):
        canvas.disc(x, y, radius, color)
    for reach, radius, count, colors in ((45, 10, 12, ("navy", "wine")),
                                         (23, 8, 8, ("grape", "cobalt"))):
        for index in range(count):
            angle = index * math.tau / count
            at = (x + math.cos(angle) * reach, y + math.sin(angle) * reach)
            canvas.disc(*at, radius + 1, "slate")
            canvas.disc(*at, radius - 1, colors[index % 2])
    canvas.disc(x, y, 11, "slate")
    canvas.disc(x, y, 9, "wood")


def lancet(canvas: Canvas, x: int, top: int, color: str) -> None:
    for half, paint in ((17, "night"), (15, "slate"), (12, color)):
        peak = top - half
        canvas.polygon([(x, peak), (x + half, peak + 2 * half), (x + half, top + 90 + half),
                        (x - half, top + 90 + half), (x - half, peak + 2 * half)], paint)
    for y in range(top + 16, top + 100, 12):
        canvas.line([(x - 12, y + 6), (x, y), (x + 12, y + 6)], "night", 2)


def chimneys_far() -> Canvas:
    canvas = masonry(FAR, (40, 20), Stone("night", "shade", "shade", "dusk"), 11)
    rose_window(canvas, 200, 110)
    for x, top, color in ((60, 60, "navy"), (340, 60, "navy"), (130, 235, "wine"),
                          (270, 235, "wine"), (440, 235, "grape")):
        lancet(canvas, x, top, color)
    return canvas


def timber() -> Canvas:
    canvas = Canvas(*COLUMN, wrap=True)
    for top in (0, 64):
        canvas.line([(6, top), (33, top + 64)], "umber", 3)
        canvas.line([(33, top), (6, top + 64)], "umber", 3)
    for x in (3, 31):
        canvas.rect(x, 0, 6, 128, "umber")
        canvas.rect(x + 1, 0, 2, 128, "soot")
    return canvas


def bell(size: int, sway: float, colors: tuple[str, str, str]) -> Canvas:
    dark, face, light = colors
    canvas = Canvas(2 * size, 2 * size)
    canvas.disc(size - sway * size / 3, size * 1.62, size // 7, dark)
    for y in range(size * 3 // 2):
        down = y / (size * 1.5)
        half = round(size * (0.42 * min(down * 5, 1) ** 0.5 + 0.34 * down ** 4))
        left = size + sway * y / 6 - half
        canvas.rect(left, y + 2, 2 * half + 1, 1, dark if 0.78 < down < 0.84 else face)
        canvas.rect(left + half // 2, y + 2, 1 + size // 16, 1, light)
    return canvas


def small_bell(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    canvas.stamp(bell(18, (0, 1, 0, -1)[frame], ("bark", "wood", "rust")), 6, 8)
    canvas.rect(8, 7, 32, 3, "soot")
    return canvas


def great_bell() -> Canvas:
    canvas = Canvas(72, 100)
    canvas.rect(36, 0, 1, 32, "soot")
    canvas.stamp(bell(36, 0, ("umber", "soot", "bark")), 0, 28)
    return canvas


# Brambles

def briar(canvas: Canvas, path: list[tuple[float, float]], width: int, color: str) -> None:
    canvas.line(path, color, width)
    for index, (x, y) in enumerate(path[1:-1]):
        reach = (width + 4) * (1 if index % 2 else -1)
        canvas.polygon([(x, y - width), (x + reach, y - reach / 2), (x, y + width)], color)


def brambles_far() -> Canvas:
    canvas = Canvas(*FAR, "ink", wrap=True)
    random = Random(12)
    canvas.glow(250, 120, 120, "umber", 16)
    canvas.glow(250, 120, 66, "soot", 12)
    canvas.disc(250, 120, 34, "wood")
    for color, width in (("night", 3), ("abyss", 6)):
        for x in range(0, 480, 96):
            swing, phase = random.randint(30, 70), random.uniform(0, math.tau)
            briar(canvas, [(x + width * 9 + swing * math.sin(y * math.tau / 360 + phase), y)
                           for y in range(0, 361, 15)], width, color)
    for x, y in scatter(random, 5, 4):
        canvas.disc(x, y, 2, "grape")
    return canvas


def briar_stems() -> Canvas:
    canvas = Canvas(*COLUMN, wrap=True)
    for side, color in ((1, "moss"), (-1, "pine")):
        briar(canvas, [(20 + side * 9 * math.sin(y * math.tau / 128), y)
                       for y in range(0, 129, 8)], 3, color)
    return canvas


def bloom(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    for petal in range(5):
        angle = petal * math.tau / 5 + (0, 0.1, 0, -0.1)[frame]
        canvas.disc(24 + 6 * math.cos(angle), 24 + 6 * math.sin(angle), 4, "slate")
    canvas.disc(24, 24, 4, "violet")
    canvas.disc(24, 24, 1, "lilac")
    return canvas


def thicket(colors: tuple[str, ...]) -> Canvas:
    canvas = Canvas(84, 60)
    foliage(canvas, 42, 32, 32, colors, 18)
    return canvas


# Glacier

def peak(canvas: Canvas, x: int, top: int, size: int, colors: tuple[str, str]) -> None:
    """A shard of ice, pointed at both ends and lit from the left."""
    waist, foot = top + size, top + size * 8 // 5
    canvas.polygon([(x, top), (x + size // 2, waist), (x + 4, foot), (x - size // 2, waist)],
                   colors[0])
    canvas.polygon([(x, top), (x - size // 10, waist + 6), (x - size // 2, waist)], colors[1])


def glacier_far() -> Canvas:
    canvas = Canvas(*FAR, "abyss", wrap=True)
    random = Random(13)
    for base, phase in ((70, 0), (250, 2)):
        for x in range(0, 480, 4):
            y = base + 26 * math.sin(x * math.tau / 480 + phase) + 9 * math.sin(x * math.tau / 160)
            for height, color in ((random.randint(44, 64), "moss"),
                                  (random.randint(14, 30), "pine"), (3, "fern")):
                canvas.rect(x, y - height, 4, height, color)
    for x, y in scatter(random, 4, 2):
        for dx, dy, size in ((-30, 26, 52), (34, 34, 44), (0, 0, 80)):
            peak(canvas, x + dx, y + dy, size, ("night", "navy"))
    for x, y in scatter(random, 10, 7):
        canvas.dot(x, y, "blue")
    return canvas


def frozen_fall() -> Canvas:
    canvas = Canvas(*COLUMN, wrap=True)
    random = Random(14)
    canvas.rect(10, 0, 20, 128, "navy")
    for y in range(0, 128, 8):
        x, half = random.randint(9, 30), random.randint(3, 6)
        canvas.polygon([(x - half, y), (x + half, y), (x, y + 34)], "navy")
        canvas.line([(x - half // 2, y + 2), (x, y + 24)], "cobalt")
    return canvas


def snowflake(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    for arm in range(6):
        angle = (arm + frame / 4) * math.tau / 6
        fork = (24 + math.cos(angle) * 9, 24 + math.sin(angle) * 9)
        canvas.line([(24, 24), fork], "blue")
        for turn in (-0.9, 0, 0.9):
            canvas.line([fork, (fork[0] + math.cos(angle + turn) * 6,
                                fork[1] + math.sin(angle + turn) * 6)], "blue")
    return canvas


def shards() -> Canvas:
    canvas = Canvas(72, 90)
    for x, top, size in ((17, 30, 32), (55, 38, 26), (36, 0, 54)):
        peak(canvas, x, top, size, ("navy", "cobalt"))
    return canvas


# Foundry

def furnace(canvas: Canvas, x: int, top: int) -> None:
    canvas.glow(x, top + 44, 70, "plum", 12)
    for radius, color in ((40, "ink"), (37, "soot"), (30, "ink"), (28, "wine"), (18, "berry")):
        canvas.arch(x, top + 40 - radius, radius, 36 + radius, color)
    for dx in range(-24, 25, 8):
        canvas.rect(x + dx - 1, top + 12, 3, 64, "ink")


def foundry_far() -> Canvas:
    canvas = masonry(FAR, (24, 12), Stone("ink", "ink", "umber", "umber"), 15)
    for x in (70, 400):
        for y in range(0, 360, 2):
            sway = round(2 * math.sin(y * math.tau / 90 + x))
            for half, color in ((13, "plum"), (7, "grape"), (3 + sway // 2, "wine")):
                canvas.rect(x + sway - half, y, 2 * half, 2, color)
    furnace(canvas, 200, 60)
    furnace(canvas, 290, 240)
    return canvas


def girder() -> Canvas:
    canvas = Canvas(*COLUMN, wrap=True)
    canvas.line([(10 + 19 * (step % 2), 16 * step) for step in range(9)], "soot", 3)
    for x in (6, 29):
        canvas.rect(x, 0, 5, 128, "soot")
        for y in range(0, 128, 8):
            canvas.dot(x + 2, y, "wine")
    return canvas


def crucible(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    canvas.glow(24, 22, 19 + frame % 2, "grape")
    canvas.polygon([(11, 22), (37, 22), (32, 40), (16, 40)], "ink")
    canvas.oval(24, 22, 12, 3, "berry")
    canvas.oval(24, 22, 7, 1, "rust")
    canvas.disc((19, 28, 23, 30)[frame], 18 - 3 * frame, 1, "rust")
    return canvas


def hook() -> Canvas:
    canvas = Canvas(44, 110)
    canvas.disc(22, 92, 16, "soot")
    canvas.disc(22, 90, 10, "clear")
    canvas.rect(0, 72, 20, 16, "clear")
    canvas.rect(18, 66, 8, 14, "soot")
    for y in range(4, 68, 7):
        canvas.oval(22, y, 3 - y % 2 * 2, 4, "soot")
    return canvas


# Observatory

def planet(radius: int, colors: tuple[str, str, str]) -> Canvas:
    dark, face, ring = colors
    canvas = Canvas(4 * radius + 1, 2 * radius + 1)
    canvas.oval(2 * radius, radius, 2 * radius, radius // 3, ring)
    canvas.oval(2 * radius, radius, radius * 3 // 2, radius // 5, "clear")
    ball = Canvas(2 * radius + 1, 2 * radius + 1)
    ball.disc(radius, radius, radius, dark)
    lit = Canvas(ball.width, ball.height, dark)
    lit.disc(radius * 0.7, radius * 0.7, radius, face)
    near_side = canvas.crop(0, radius, canvas.width, radius)
    canvas.stamp(lit.masked(ball), radius, 0)
    canvas.stamp(near_side, 0, radius)
    return canvas


def observatory_far() -> Canvas:
    canvas = Canvas(*FAR, "ink", wrap=True)
    random = Random(16)
    for spread, color in ((44, "night"), (20, "plum")):
        for x in range(0, 480, 12):
            y = 300 - x * 0.75 + random.randint(-spread, spread)
            canvas.oval(x, y, random.randint(spread // 2, spread), spread // 2, color)
    for index, (x, y) in enumerate(scatter(random, 16, 12)):
        if index % 13 == 0:
            canvas.rect(x - 2, y, 5, 1, "slate")
            canvas.rect(x, y - 2, 1, 5, "slate")
        canvas.dot(x, y, ("mist", "slate", "violet", "stone")[index % 4])
    canvas.stamp(planet(36, ("dusk", "violet", "slate")), 90, 50)
    return canvas


def constellation() -> Canvas:
    canvas = Canvas(*COLUMN)
    stars = [(20, 0), (20, 30), (6, 62), (33, 84), (12, 108), (20, 128)]
    canvas.line(stars, "dusk")
    for star in stars[1:-1]:
        canvas.disc(*star, 1, "stone")
    return canvas


def twinkle(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    canvas.glow(24, 24, 11, "shade")
    for reach, color in ((9 + (0, 2, 4, 2)[frame], "slate"), (4, "mist")):
        canvas.polygon([(24 - reach, 24), (24, 23), (24 + reach, 24), (24, 25)], color)
        canvas.polygon([(24, 24 - reach), (23, 24), (24, 24 + reach), (25, 24)], color)
    return canvas


# Gale

def gale_far() -> Canvas:
    canvas = Canvas(*FAR, "moss", wrap=True)
    random = Random(19)
    canvas.glow(170, 130, 80, "pine", 14)
    canvas.line([(180, 60), (160, 112), (178, 116), (150, 170), (160, 172), (146, 205)], "fern", 2)
    for x, y in scatter(random, 3, 3):
        canvas.stamp(cloud(random.randint(120, 180), ("abyss", "pine"), x), x, y)
    for x, y in scatter(random, 12, 8):
        canvas.line([(x, y), (x - 9, y + 6)], "pine")
    return canvas


def mast() -> Canvas:
    canvas = Canvas(*COLUMN, wrap=True)
    trunk(canvas, 17, 6, 0, ("night", "dusk"))
    return canvas


def sails(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    for arm in range(4):
        angle = (arm + frame / 4) * math.tau / 4
        canvas.polygon([(24 + reach * math.cos(angle + turn), 24 + reach * math.sin(angle + turn))
                        for reach, turn in ((0, 0), (22, 0), (21, 0.45))], "slate")
    canvas.disc(24, 24, 2, "stone")
    return canvas


# Summit

def summit_far() -> Canvas:
    """A dawn with no red in it, as spikes must stand out."""
    canvas = Canvas(*FAR, "navy", wrap=True)
    random = Random(20)
    for radius, color in ((170, "slate"), (104, "stone"), (52, "mist")):
        canvas.glow(240, 150, radius, color, 16)
    canvas.disc(240, 150, 24, "sand")
    for x, y in scatter(random, 4, 3):
        canvas.stamp(cloud(random.randint(80, 130), ("dusk", "wood"), x), x, y)
    for x, top, size in ((130, 170, 70), (370, 150, 90), (250, 220, 56)):
        peak(canvas, x, top, size, ("night", "dusk"))
    return canvas


def bird(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    beat = (-5, -1, 3, -1)[frame]
    canvas.line([(2, 8 + beat), (7, 6), (11, 10), (15, 6), (20, 8 + beat)], "mist", 2)
    return canvas


def sprites() -> Sprites:
    fittings = (banner, small_bell, crucible, bloom, snowflake, twinkle, sails, bird)
    return {
        "FAR": [courtyard_far(), chimneys_far(), foundry_far(), brambles_far(), glacier_far(),
                observatory_far(), gale_far(), summit_far()],
        "COLUMN": [pillar(Stone("night", "shade", "night", "dusk"), False), timber(), girder(),
                   briar_stems(), frozen_fall(), constellation(), mast(),
                   pillar(Stone("night", "dusk", "shade", "wood"), True)],
        "FITTING": [paint(frame) for paint in fittings for frame in FRAMES],
        "PROP": [thicket(("abyss", "moss", "pine")), great_bell(), hook(),
                 thicket(("night", "plum", "grape")), shards(),
                 planet(15, ("abyss", "pine", "dusk")), cloud(130, ("night", "dusk"), 21),
                 cloud(130, ("slate", "stone"), 22)],
    }
