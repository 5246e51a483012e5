"""Each zone's backdrop, in layers: a far picture, columns with a fitting on them, and near props.

It all stays dark and soft-edged, so that nothing in it is taken for a platform."""

import math
from random import Random

from canvas import Canvas, Sprites
from terrain import Stone, masonry

FAR = (480, 360)
COLUMN = (40, 128)
FRAMES = range(4)


def scatter(random: Random, columns: int, rows: int) -> list[tuple[int, int]]:
    """Points over the far picture: random, but never in a heap."""
    width, height = FAR[0] // columns, FAR[1] // rows
    return [(x * width + random.randrange(width), y * height + random.randrange(height))
            for y in range(rows) for x in range(columns)]


# Cellar

def barrel(canvas: Canvas, x: int, y: int) -> None:
    for radius, color in ((11, "ink"), (10, "soot"), (8, "ink"), (7, "umber")):
        canvas.disc(x, y, radius, color)
    for dx in (-3, 3):
        canvas.rect(x + dx, y - 6, 1, 13, "ink")
    canvas.rect(x - 1, y + 2, 2, 2, "bark")


def vault(canvas: Canvas, x: int, top: int, radius: int, height: int) -> None:
    canvas.arch(x, top - 6, radius + 6, height + 6, "shade")
    for step in range(11):
        dx, dy = math.cos(step * math.pi / 10), -math.sin(step * math.pi / 10)
        ends = [(x + dx * r, top + radius + dy * r) for r in (radius, radius + 6)]
        canvas.line(ends, "ink")
    canvas.arch(x, top, radius, height, "ink")
    canvas.rect(x - radius - 8, top + height, 2 * radius + 17, 3, "shade")


def cellar_far() -> Canvas:
    canvas = masonry(FAR, (20, 10), Stone("ink", "night", "night", "shade"), 1)
    random = Random(1)
    for x, y in scatter(random, 6, 5):
        canvas.oval(x, y, random.randint(16, 34), random.randint(8, 16), "night")
    for x, top in ((40, 200), (200, 30), (360, 200)):
        vault(canvas, x, top, 36, 92)
        for dx, dy in ((-22, 0), (0, 0), (22, 0), (-11, -19), (11, -19)):
            barrel(canvas, x + dx, top + 81 + dy)
    for x, top in ((40, 50), (200, 220), (360, 50)):
        vault(canvas, x, top, 15, 52)
        canvas.arch(x, top + 2, 13, 49, "navy")
        canvas.disc(x + 5, top + 14, 4, "cobalt")
        for dx in (-7, 0, 7):
            canvas.rect(x + dx, top, 2, 52, "ink")
        canvas.rect(x - 14, top + 28, 29, 2, "ink")
    return canvas


def pillar(stone: Stone, flutes: bool) -> Canvas:
    canvas = Canvas(*COLUMN)
    canvas.rect(6, 0, 28, 128, stone.mortar)
    canvas.rect(7, 0, 26, 128, stone.odd)
    canvas.rect(8, 0, 17, 128, stone.face)
    canvas.rect(10, 0, 2, 128, stone.light)
    for x in range(14, 32, 5) if flutes else ():
        canvas.rect(x, 0, 1, 128, stone.mortar)
    for y in range(0, 128, 32 if flutes else 16):
        canvas.rect(7, y, 26, 1, stone.mortar)
        canvas.line([(12 + y % 13, y), (14 + y % 13, y + 4), (12 + y % 13, y + 7)], stone.mortar)
    for y, inset in ((58, 4), (62, 2), (66, 4)):
        canvas.rect(inset, y, 40 - 2 * inset, 5, stone.mortar)
        canvas.rect(inset + 1, y + 1, 38 - 2 * inset, 3, stone.face)
        canvas.rect(inset + 2, y + 1, 14, 1, stone.light)
    return canvas


def torch(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    canvas.glow(24, 22, 21 + frame % 2, "plum")
    canvas.glow(24, 22, 13 + frame // 2, "grape", 4)
    canvas.rect(23, 27, 3, 11, "bark")
    canvas.rect(21, 26, 7, 3, "ink")
    sway = (0, 1, 0, -1)[frame]
    for radius, tip, color in ((4, 12, "berry"), (3, 15, "orange"), (1, 20, "cream")):
        canvas.disc(24, 26 - radius, radius, color)
        canvas.polygon([(24 - radius, 23), (24 + sway, tip + frame % 2), (24 + radius, 23)], color)
    return canvas


def chain() -> Canvas:
    """A swag of chain that comes out of the dark and goes back into it."""
    canvas = Canvas(121, 70)
    for x in range(2, 120, 4):
        y = 2 + 30 * (1 - ((x - 60) / 58) ** 2)
        canvas.oval(x, y, 2, 1 + x // 4 % 2, "dusk")
        canvas.dot(x, y, "ink")
    for x in (3, 117):
        canvas.disc(x, 3, 3, "dusk")
        canvas.disc(x, 3, 1, "ink")
    canvas.rect(60, 33, 1, 10, "dusk")
    canvas.arch(60, 42, 8, 24, "dusk")
    for dx in (-6, -2, 2, 6):
        canvas.rect(59 + dx, 46 + abs(dx) // 2, 3, 18 - abs(dx) // 2, "ink")
    return canvas


# Garden

def foliage(canvas: Canvas, x: int, y: int, size: int, colors: tuple[str, ...], seed: int) -> None:
    """A bush of small leaves, lit from above: `colors` go from its shadow to its crown."""
    random = Random(seed)
    for layer, color in enumerate(colors):
        reach = size * (1 - 0.27 * layer)
        for _ in range(int(reach * reach / (5 + 4 * layer))):
            angle, far = random.uniform(0, math.tau), math.sqrt(random.random()) * reach
            at = (x + math.cos(angle) * far - layer * 2,
                  y + math.sin(angle) * far * 0.55 - layer * 4)
            canvas.oval(*at, random.randint(2, 4), random.randint(1, 2), color)


def trunk(canvas: Canvas, x: int, width: int, phase: float, colors: tuple[str, str]) -> None:
    for y in range(canvas.height):
        left = x + 4 * math.sin(y * math.tau / canvas.height + phase)
        canvas.rect(left, y, width, 1, colors[0])
        canvas.rect(left, y, 2 + (y // 9) % 2, 1, colors[1])


def garden_far() -> Canvas:
    canvas = Canvas(*FAR, "abyss", wrap=True)
    random = Random(2)
    canvas.glow(290, 90, 84, "moss", 12)
    canvas.glow(290, 90, 48, "pine", 10)
    canvas.disc(290, 90, 24, "fern")
    for x in range(10, 480, 60):
        trunk(canvas, x + random.randint(-8, 8), random.randint(7, 16), x, ("moss", "moss"))
    for x, y in scatter(random, 6, 4):
        if math.hypot(x - 290, y - 90) > 60:
            canvas.line([(x, y), (x + 14, y + 22), (x + 34, y + 34)], "moss", 3)
            foliage(canvas, x, y, random.randint(22, 38), ("moss", "moss", "pine"), x)
    for x, y in scatter(random, 10, 3):
        for step in range(random.randint(20, 60)):
            canvas.rect(x + math.sin(step / 7) * 2, y + step, 1 + 2 * (step % 6 == 0), 1, "moss")
    return canvas


def ivy_trunk() -> Canvas:
    canvas = Canvas(*COLUMN, wrap=True)
    random = Random(3)
    trunk(canvas, 9, 22, 0, ("ink", "pine"))
    for _ in range(22):
        at = (random.randint(15, 25), random.randrange(128))
        canvas.rect(*at, 1, random.randint(5, 14), "abyss")
    for y in range(0, 128, 3):
        x = 20 + 13 * math.sin(y * math.tau / 64)
        if math.cos(y * math.tau / 64) > -0.4:
            canvas.oval(x, y + random.randint(-1, 1), 3, 2, "pine")
            canvas.rect(x - 2, y - 1, 2, 1, "fern")
    return canvas


def mushrooms(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    for x, y, radius in ((18, 22, 7), (30, 30, 5), (23, 37, 3)):
        canvas.rect(x - 1, y, 2, radius, "pine")
        cap = Canvas(2 * radius + 1, radius)
        cap.disc(radius, radius, radius, "fern")
        cap.rect(0, radius - 1, cap.width, 1, "pine")
        cap.dot(radius - 1, 1, "mint")
        cap.dot(radius + radius // 2, radius // 2, "mint" if frame % 2 else "leaf")
        canvas.stamp(cap, x - radius, y - radius + 1)
    canvas.dot(16 + frame % 2, 12 - 3 * frame, "mint")
    return canvas


def bough() -> Canvas:
    canvas = Canvas(110, 100)
    for x, length in ((30, 44), (52, 62), (76, 36)):
        for step in range(length):
            at = x + math.sin(step / 6 + x) * 2
            canvas.dot(at, 34 + step, "pine")
            if step % 7 == 0:
                canvas.oval(at + (2 if step % 14 else -2), 34 + step, 2, 1, "pine")
        canvas.disc(x + math.sin(length / 6 + x) * 2, 34 + length, 2, "wine")
        canvas.dot(x + math.sin(length / 6 + x) * 2, 34 + length, "berry")
    foliage(canvas, 55, 30, 42, ("abyss", "moss", "pine", "pine"), 9)
    return canvas


# Clockworks

def gear(radius: int, turn: float, color: str, light: str) -> Canvas:
    """`turn` is in teeth. It has a hole for every other tooth, so two teeth make a loop."""
    teeth, middle = max(8, radius // 6 * 2), radius + 1
    canvas = Canvas(2 * middle + 1, 2 * middle + 1)

    def at(tooth: float, reach: float) -> tuple[float, float]:
        angle = (tooth + turn) * math.tau / teeth
        return middle + math.cos(angle) * reach, middle + math.sin(angle) * reach

    profile = ((0, radius - 5), (0.12, radius), (0.42, radius), (0.54, radius - 5))
    rim = [at(tooth + part, reach) for tooth in range(teeth) for part, reach in profile]
    canvas.polygon(rim, color)
    canvas.disc(middle, middle, radius - 7, light)
    canvas.disc(middle, middle, radius - 8, color)
    for tooth in range(0, teeth, 2):
        canvas.disc(*at(tooth, radius * 0.48), max(2, radius * 2 // teeth), "clear")
    canvas.disc(middle, middle, radius // 6 + 1, light)
    canvas.disc(middle, middle, radius // 12, "umber")
    return canvas


def clock(canvas: Canvas, x: int, y: int) -> None:
    for radius, color in ((62, "ink"), (60, "bark"), (56, "umber"), (54, "soot"), (36, "bark"),
                          (35, "soot")):
        canvas.disc(x, y, radius, color)
    for hour in range(12):
        dx, dy = math.cos(hour * math.tau / 12), math.sin(hour * math.tau / 12)
        ends = [(x + dx * reach, y + dy * reach) for reach in (41, 50)]
        canvas.line(ends, "bark" if hour % 3 else "wood", 3)
    canvas.line([(x - 18, y - 20), (x, y), (x + 30, y - 30)], "umber", 3)
    canvas.disc(x, y, 4, "bark")


def clockworks_far() -> Canvas:
    canvas = masonry(FAR, (60, 60), Stone("ink", "umber", "umber", "soot"), 4)
    random = Random(4)
    for x, y in scatter(random, 4, 3):
        radius = random.randint(26, 46)
        canvas.stamp(gear(radius, random.random(), "soot", "umber"), x - radius, y - radius)
        canvas.stamp(gear(18, random.random(), "soot", "umber"), x + radius - 8, y - 8)
    clock(canvas, 200, 110)
    return canvas


def pipes() -> Canvas:
    canvas = Canvas(*COLUMN)
    for x, width, joint in ((8, 16, 20), (26, 7, 84)):
        for inset, top, height in ((0, 0, 128), (-2, joint, 6), (-2, joint + 7, 6)):
            canvas.rect(x + inset - 1, top - 1, width - 2 * inset + 2, height + 2, "ink")
            canvas.rect(x + inset, top, width - 2 * inset, height, "soot")
            canvas.rect(x + inset, top, (width - 2 * inset) * 2 // 3, height, "bark")
            canvas.rect(x + inset + 2, top, 1, height, "wood")
    return canvas


def cog(frame: int) -> Canvas:
    return gear(22, frame / 2, "bark", "wood").outlined()


def flywheel() -> Canvas:
    canvas = Canvas(104, 84)
    canvas.stamp(gear(34, 0.2, "bark", "soot").outlined(), 0, 0)
    canvas.stamp(gear(19, 0.6, "bark", "soot").outlined(), 58, 38)
    return canvas


# Ruins

def streak(canvas: Canvas, x: int, y: int, length: int, color: str) -> None:
    for dx, dy, part in ((0, 0, 1.0), (length // 4, -3, 0.5), (-length // 3, 3, 0.6)):
        canvas.oval(x + dx, y + dy, int(length * part), 2, color)


def floating_ruin(arches: int, color: str, light: str, seed: int) -> Canvas:
    random = Random(seed)
    width = 18 * arches + 6
    canvas = Canvas(width + 12, 84)
    for x in range(0, width, 3):
        top = 4 + random.randint(0, 3) + max(0, x - width * 2 // 3)
        canvas.rect(6 + x, top, 3, 46 - top, color)
        canvas.rect(6 + x, top, 3, 1, light)
    for index in range(arches):
        canvas.arch(18 + 18 * index, 16, 5, 27, "clear")
        canvas.rect(24 + 18 * index, 24, 1, 18, light)
    for x in range(0, canvas.width, 3):
        middle = 1 - abs(2 * x / canvas.width - 1)
        top = 44 - round(2 * middle) + random.randint(0, 1)
        canvas.rect(x, top, 3, 3 + int(middle * 28) + random.randint(0, 6), color)
    return canvas


def ruins_far() -> Canvas:
    canvas = Canvas(*FAR, "plum", wrap=True)
    random = Random(5)
    canvas.glow(150, 140, 150, "grape", 18)
    canvas.glow(150, 140, 88, "wine", 14)
    canvas.disc(150, 140, 44, "berry")
    for index, y in enumerate(range(146, 186, 8)):
        canvas.rect(100, y, 100, 1 + index, "wine")
    for x, y in scatter(random, 4, 6):
        near = math.hypot(x - 150, y - 140) < 125
        streak(canvas, x, y, random.randint(22, 50), "wine" if near else "grape")
    for x, y, arches, color in ((190, 130, 3, "plum"), (20, 60, 2, "plum"), (330, 20, 4, "grape"),
                                (340, 220, 3, "grape"), (70, 280, 2, "grape")):
        canvas.stamp(floating_ruin(arches, color, color, x), x, y)
    return canvas


def banner(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    for y in range(40):
        left = 16 + math.sin(y / 7 - frame * math.pi / 2) * y / 22
        canvas.rect(left, 4 + y, 16, 1, "navy")
        canvas.rect(left + 2, 4 + y, 1, 1, "cobalt")
        canvas.rect(left + 13, 4 + y, 1, 1, "cobalt")
        if abs(y - 15) < 5:
            canvas.rect(left + 3 + abs(y - 15), 4 + y, 10 - 2 * abs(y - 15), 1, "wood")
        if y > 32:
            canvas.rect(left + 8 - (y - 32), 4 + y, 2 * (y - 32), 1, "clear")
    canvas.rect(13, 3, 22, 2, "wood")
    return canvas


# Sky

def cloud(width: int, colors: tuple[str, str], seed: int) -> Canvas:
    random = Random(seed)
    canvas = Canvas(width, width // 2)
    puffs = []
    for _ in range(width // 4):
        along = random.uniform(-1, 1)
        radius = int(width / 22 + (1 - abs(along)) * width / 10 * random.uniform(0.5, 1))
        rise = radius * random.uniform(-0.2, 0.9)
        puffs.append((width * (0.5 + along * 0.4), width * 0.32 - rise, radius))
    for x, y, radius in sorted(puffs, key=lambda puff: puff[1]):
        canvas.oval(x, y, radius + 2, radius, colors[1])
        canvas.oval(x + 1, y + 2, radius + 2, radius - 1, colors[0])
    return canvas


def sky_far() -> Canvas:
    canvas = Canvas(*FAR, "navy", wrap=True)
    random = Random(6)
    canvas.glow(300, 90, 62, "cobalt", 14)
    for index, (x, y) in enumerate(scatter(random, 14, 10)):
        if index % 9 == 0:
            canvas.rect(x - 2, y, 5, 1, "blue")
            canvas.rect(x, y - 2, 1, 5, "blue")
        canvas.dot(x, y, ("ice", "azure", "blue")[index % 3])
    canvas.disc(300, 90, 28, "azure")
    for dx, dy, radius in ((-9, -10, 5), (10, 4, 7), (-8, 13, 3), (7, -16, 2)):
        canvas.disc(300 + dx, 90 + dy, radius, "blue")
    for x, y in scatter(random, 3, 3):
        canvas.stamp(cloud(random.randint(80, 150), ("cobalt", "cobalt"), x), x, y)
    return canvas


def kite_line() -> Canvas:
    canvas = Canvas(*COLUMN)
    canvas.rect(20, 0, 1, 128, "blue")
    for index, y in enumerate(range(4, 128, 16)):
        canvas.polygon([(21, y), (28, y + 4), (21, y + 7)], ("violet", "blue")[index % 2])
    return canvas


def lantern(frame: int) -> Canvas:
    canvas = Canvas(48, 48)
    canvas.glow(24, 22, 15 + frame % 2, "blue", 6)
    canvas.oval(24, 22, 8, 7, "violet")
    canvas.oval(24, 22, 3 + frame % 2, 7, "lilac")
    canvas.rect(24, 15, 1, 15, "violet")
    for y in (14, 29):
        canvas.rect(21, y, 7, 2, "navy")
    canvas.line([(24, 31), (24 + (0, 1, 0, -1)[frame], 37)], "violet")
    return canvas


def sprites() -> Sprites:
    return {
        "FAR": [cellar_far(), garden_far(), clockworks_far(), ruins_far(), sky_far()],
        "COLUMN": [pillar(Stone("ink", "shade", "night", "dusk"), False), ivy_trunk(), pipes(),
                   pillar(Stone("night", "dusk", "shade", "wine"), True), kite_line()],
        "FITTING": [paint(frame) for paint in (torch, mushrooms, cog, banner, lantern)
                    for frame in FRAMES],
        "PROP": [chain(), bough(), flywheel(), floating_ruin(3, "shade", "wine", 8),
                 cloud(150, ("cobalt", "blue"), 11)],
    }
