"""What is stood on or bumped into: ledges of each kind, the ground of levels, the tower's walls."""

from random import Random
from typing import NamedTuple

from canvas import Canvas, Sprites


class Stone(NamedTuple):
    mortar: str
    face: str
    odd: str  # one block in a few
    light: str


class Zone(NamedTuple):
    ledge: Stone
    ground: Stone
    bedrock: Stone  # ground with ground all round it
    wall: Stone
    block: tuple[int, int]
    top: tuple[str, str, str]  # the surface, from light to dark
    grows: bool  # the surface is grass or snow, which spills over


ZONES = [  # in the order of Theme in client/view/layers.h
    Zone(Stone("dusk", "stone", "stone", "mist"), Stone("slate", "stone", "stone", "mist"),
         Stone("dusk", "slate", "slate", "slate"), Stone("ink", "dusk", "shade", "slate"),
         (16, 8), ("white", "pale", "mist"), False),
    Zone(Stone("bark", "wood", "wood", "rust"), Stone("bark", "wood", "wood", "rust"),
         Stone("soot", "bark", "bark", "bark"), Stone("abyss", "pine", "moss", "fern"),
         (8, 8), ("lime", "leaf", "fern"), True),
    Zone(Stone("bark", "rust", "rust", "orange"), Stone("bark", "wood", "wood", "rust"),
         Stone("soot", "bark", "bark", "bark"), Stone("ink", "bark", "soot", "wood"),
         (16, 16), ("cream", "gold", "orange"), False),
    Zone(Stone("slate", "mist", "mist", "pale"), Stone("slate", "stone", "stone", "mist"),
         Stone("dusk", "slate", "slate", "slate"), Stone("night", "slate", "dusk", "stone"),
         (32, 16), ("white", "pale", "rose"), False),
    Zone(Stone("blue", "azure", "azure", "ice"), Stone("blue", "azure", "azure", "ice"),
         Stone("cobalt", "blue", "blue", "blue"), Stone("night", "navy", "navy", "cobalt"),
         (16, 8), ("white", "white", "ice"), True),
    Zone(Stone("slate", "mist", "stone", "pale"), Stone("slate", "stone", "stone", "mist"),
         Stone("dusk", "slate", "slate", "slate"), Stone("night", "slate", "slate", "stone"),
         (16, 8), ("lime", "leaf", "fern"), False),
    Zone(Stone("bark", "rust", "wood", "sand"), Stone("umber", "wood", "wood", "sand"),
         Stone("umber", "bark", "bark", "bark"), Stone("umber", "bark", "soot", "wood"),
         (16, 8), ("white", "cream", "sand"), False),
    Zone(Stone("night", "stone", "stone", "mist"), Stone("night", "slate", "slate", "mist"),
         Stone("ink", "dusk", "dusk", "dusk"), Stone("ink", "plum", "umber", "wine"),
         (16, 16), ("cream", "orange", "rust"), False),
    Zone(Stone("abyss", "fern", "fern", "leaf"), Stone("abyss", "fern", "pine", "leaf"),
         Stone("abyss", "pine", "pine", "pine"), Stone("ink", "moss", "abyss", "pine"),
         (8, 8), ("pale", "lilac", "violet"), True),
    Zone(Stone("night", "stone", "slate", "mist"), Stone("night", "slate", "slate", "stone"),
         Stone("night", "dusk", "dusk", "dusk"), Stone("ink", "navy", "night", "blue"),
         (32, 16), ("white", "pale", "mist"), True),
    Zone(Stone("night", "violet", "violet", "lilac"), Stone("night", "slate", "slate", "violet"),
         Stone("night", "dusk", "dusk", "dusk"), Stone("ink", "shade", "night", "violet"),
         (16, 16), ("white", "lilac", "violet"), False),
    Zone(Stone("slate", "mist", "mist", "pale"), Stone("dusk", "stone", "stone", "mist"),
         Stone("dusk", "slate", "slate", "slate"), Stone("ink", "dusk", "abyss", "stone"),
         (32, 8), ("white", "cream", "sand"), False),
    Zone(Stone("mist", "pale", "pale", "white"), Stone("stone", "mist", "pale", "white"),
         Stone("slate", "stone", "stone", "stone"), Stone("dusk", "slate", "dusk", "sand"),
         (32, 16), ("white", "cream", "gold"), True),
]

STRIP_WIDTH = 52  # two caps of 10, and four middles of 8


def masonry(size: tuple[int, int], block: tuple[int, int], stone: Stone, seed: int) -> Canvas:
    random = Random(seed)
    canvas = Canvas(*size, stone.mortar, wrap=True)
    width, height = block
    for row, y in enumerate(range(0, size[1], height)):
        for x in range(row % 2 * width // 2, size[0], width):
            odd = random.random() < 0.25
            canvas.rect(x, y, width - 1, height - 1, stone.odd if odd else stone.face)
            if not odd:
                canvas.rect(x + 1, y, random.randint(width // 4, width - 3), 1, stone.light)
            canvas.dot(x + width - 2, y + height - 2, stone.mortar)
            if random.random() < 0.4:
                chip = (x + random.randint(1, width - 4), y + random.randint(2, height - 3))
                canvas.rect(*chip, 2, 1, stone.mortar)
            if width == height > 8:
                for dx, dy in ((2, 2), (width - 4, 2), (2, height - 4), (width - 4, height - 4)):
                    canvas.dot(x + dx, y + dy, stone.light)
                    canvas.dot(x + dx, y + dy + 1, stone.mortar)
    return canvas


def surface(zone: Zone, width: int) -> Canvas:
    random = Random(4)
    light, middle, dark = zone.top
    canvas = Canvas(width, 6)
    for x in range(0, width, 2):
        depth = random.choice((2, 3, 3, 4)) if zone.grows else 2
        canvas.rect(x, 0, 2, depth + 1, dark)
        canvas.rect(x, 0, 2, depth, middle)
    canvas.rect(0, 0, width, 1, light)
    return canvas


def cut(body: Canvas) -> list[Canvas]:
    """Rounds and outlines a ledge, and cuts it into a left cap, four middles and a right cap."""
    for x in (0, body.width - 1):
        body.dot(x, body.height - 1, "clear")
    strip = body.outlined()
    starts = (0, 10, 18, 26, 34, 42, STRIP_WIDTH)
    return [strip.crop(x, 0, end - x, strip.height) for x, end in zip(starts, starts[1:])]


def solid(zone: Zone) -> list[Canvas]:
    body = Canvas(STRIP_WIDTH - 2, 9)
    block = (16 if zone.block[0] > 8 else 8, 6 if zone.block[1] > 8 else 4)
    body.stamp(masonry((64, 12), (block[0], max(block[1], 5)), zone.ledge, 2), -7, 3)
    body.rect(0, 8, body.width, 1, zone.ledge.mortar)
    body.stamp(surface(zone, body.width), 0, 0)
    return cut(body)


def plank() -> list[Canvas]:
    body = Canvas(STRIP_WIDTH - 2, 3, "rust")
    body.rect(0, 0, body.width, 1, "sand")
    body.rect(0, 2, body.width, 1, "wood")
    for x in range(8, body.width - 4, 8):
        body.rect(x, 0, 1, 3, "bark")
        body.dot(x + 2, 1, "wood")
    return cut(body)


def shelf(zone: Zone) -> list[Canvas]:
    """A plank in the zone's own colours."""
    body = Canvas(STRIP_WIDTH - 2, 4, zone.ledge.face)
    for x in range(8, body.width - 4, 8):
        body.rect(x, 2, 1, 2, zone.ledge.mortar)
    body.stamp(surface(zone, body.width).crop(0, 0, body.width, 2 + zone.grows), 0, 0)
    return cut(body)


def ice() -> list[Canvas]:
    body = Canvas(STRIP_WIDTH - 2, 13)
    body.rect(0, 0, body.width, 7, "ice")
    body.rect(0, 0, body.width, 1, "white")
    body.rect(0, 6, body.width, 1, "azure")
    for index, x in enumerate(range(1, body.width - 2, 8)):
        body.line([(x + 5, 1), (x + 1, 5)], "white", 1 + index % 2)
        body.polygon([(x + 2, 7), (x + 5, 7), (x + 3, 9 + index * 2 % 4)], "ice")
    return cut(body)


def lift() -> list[Canvas]:
    body = Canvas(STRIP_WIDTH - 2, 6, "pine")
    for x in range(1, body.width, 4):
        body.line([(x + 1, 2), (x, 3)], "leaf")
    body.rect(0, 0, body.width, 2, "mint")
    body.rect(0, 0, body.width, 1, "white")
    body.rect(0, 5, body.width, 1, "fern")
    end = Canvas(6, 6, "mint")
    end.rect(0, 0, 6, 1, "white")
    end.polygon([(1, 3), (3, 1), (3, 5)], "pine")
    body.stamp(end, 0, 0)
    body.stamp(end.mirrored(), body.width - 6, 0)
    return cut(body)


def spring_pad() -> list[Canvas]:
    body = Canvas(STRIP_WIDTH - 2, 3, "red")
    body.rect(0, 0, body.width, 1, "rose")
    body.rect(0, 2, body.width, 1, "berry")
    for x in range(4, body.width, 8):
        body.rect(x, 0, 2, 2, "white")
    return cut(body)


def spring_base() -> list[Canvas]:
    body = Canvas(STRIP_WIDTH - 2, 2, "stone")
    body.rect(0, 0, body.width, 1, "mist")
    return cut(body)


def seam(zone: Zone) -> Canvas:
    """The far side of the floor between two zones: a band of arches."""
    shadowed = zone.wall._replace(face=zone.wall.odd, light=zone.wall.face)
    canvas = masonry((32, 32), (8, 8), shadowed, 3)
    canvas.wrap = False
    canvas.arch(16, 14, 12, 30, zone.wall.mortar)
    canvas.arch(16, 16, 10, 30, "clear")
    canvas.rect(0, 0, 32, 1, zone.wall.mortar)
    return canvas


def tiles(zone: Zone, stone: Stone) -> list[Canvas]:
    picture = masonry((64, 64), zone.block, stone, 5)
    return [picture.crop(x, y, 16, 16) for y in range(0, 64, 16) for x in range(0, 64, 16)]


def block(zone: Zone) -> Canvas:
    """The Clockworks' ground is too like its backdrop to hang in the air."""
    return masonry((64, 64), zone.block, zone.ledge if zone is ZONES[2] else zone.ground, 5)


def sprites() -> Sprites:
    return {
        "SOLID": [piece for zone in ZONES for piece in solid(zone)],
        "PLANK": plank(),
        "SHELF": [piece for zone in ZONES for piece in shelf(zone)],
        "ICE": ice(),
        "LIFT": lift(),
        "SPRING_PAD": spring_pad(),
        "SPRING_BASE": spring_base(),
        "GROUND": [tile for zone in ZONES for tile in tiles(zone, zone.ground)],
        "BEDROCK": [tile for zone in ZONES for tile in tiles(zone, zone.bedrock)],
        "TURF": [surface(zone, 32).crop(x, 0, 8, 6) for zone in ZONES for x in range(0, 32, 8)],
        "BLOCK": [block(zone) for zone in ZONES],
        "BLOCK_TOP": [surface(zone, 64) for zone in ZONES],
        "WALL": [masonry((64, 64), zone.block, zone.wall, 7) for zone in ZONES],
        "SEAM": [seam(zone) for zone in ZONES],
    }
