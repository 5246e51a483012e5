"""The runner's sheets: each pose in two heights, alive and as a ghost. And hats."""

from canvas import Canvas, Sprites, read_drawings

PARTS = read_drawings("runner.txt")
WIDTH = 24

# A frame is a head, a scarf, a body, and how far the head is pushed right and down.
Frame = tuple[str, str, str, int, int]
REST: Frame = ("head", "scarf_rest", "stand", 0, 0)
BREATH: Frame = ("head", "scarf_rest", "stand", 0, 1)
POSES: dict[str, list[Frame]] = {
    "IDLE": [REST, REST, BREATH, BREATH, REST, REST, BREATH, ("head_blink", *BREATH[1:])],
    "RUN": [("head", "scarf_wave", "stride", 1, 0), ("head", "scarf_wave", "pass", 1, 1),
            ("head", "scarf_ripple", "push", 1, 0), ("head", "scarf_ripple", "stride", 1, 0),
            ("head", "scarf_ripple", "pass", 1, 1), ("head", "scarf_wave", "push", 1, 0)],
    "JUMP": [("head_up", "scarf_rest", "push", 0, 0), ("head_up", "scarf_low", "leap", 0, 0),
             ("head", "scarf_ripple", "leap", 0, 0)],
    "FALL": [("head_down", "scarf_high", "drop", 0, 0), ("head_down", "scarf_wave", "drop", 0, 0)],
    "DOUBLE_JUMP": [("head_up", "scarf_low", "leap", 0, 0)],  # after the somersault
    "WALL_JUMP": [("head_up", "scarf_high", "cling", 0, 0),
                  ("head_up", "scarf_wave", "cling", 0, 0)],
    "SPRINT": [("head", "scarf_taut", "lunge", 3, 1), ("head", "scarf_snap", "gather", 3, 2),
               ("head", "scarf_snap", "drive", 3, 1), ("head", "scarf_taut", "gather", 3, 2)],
    "SKID": [("head_down", "scarf_high", "brace", -2, 1),
             ("head_down", "scarf_wave", "brace", -2, 2)],
    "KICK": [("head_up", "scarf_low", "shove", 3, 0), ("head_up", "scarf_taut", "soar", 2, 0)],
    "SOAR": [("head_up", "scarf_taut", "soar", 2, 0), ("head_up", "scarf_snap", "soar", 2, 0)],
    "HURT": [("head_blink", "scarf_high", "drop", -1, 1)],
}

# Ghosts are pale, so that the game can tint them.
GHOSTLY = {"gold": "white", "cream": "white", "orange": "pale", "rust": "white", "night": "white",
           "white": "ink", "red": "white", "berry": "pale", "ink": "stone"}


def lengthened(body: Canvas) -> Canvas:
    rows = (0, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3, 4)
    tall = Canvas(body.width, len(rows))
    for y, row in enumerate(rows):
        line = body.crop(0, row, body.width, 1)
        hands_only_once = {"white": "gold"} if row < 2 and rows[y + 1] == row else {}
        tall.stamp(line.recolored(hands_only_once), 0, y)
    return tall


def assemble(head: str, scarf: str, body: Canvas, lean: int, nod: int) -> Canvas:
    canvas = Canvas(WIDTH - 2, 10 + body.height)
    canvas.stamp(body, 4, 10)
    canvas.stamp(PARTS[scarf], 1, 6 + nod)
    canvas.stamp(PARTS[head], 3 + lean, nod)
    return canvas.outlined()


def standing(figure: Canvas, height: int) -> Canvas:
    """On the frame's bottom edge, which cuts the outline under the feet."""
    frame = Canvas(WIDTH, height)
    frame.stamp(figure, (WIDTH - figure.width) // 2, height - figure.height + 1)
    return frame


def somersault(height: int) -> list[Canvas]:
    ball = assemble("head", "scarf_rest", PARTS["tuck"], 0, 0).crop(3, 0, 17, 17)
    frames = [Canvas(WIDTH, height) for _ in range(4)]
    for turn, frame in enumerate(frames):
        frame.stamp(ball.turned(turn + 1), 3, (height - 16) // 2)
    return frames


def sheet(tall: bool, ghost: bool) -> Sprites:
    height = 24 if tall else 18
    poses: Sprites = {}
    for pose, frames in POSES.items():
        poses[pose] = somersault(height) if pose == "DOUBLE_JUMP" else []
        for index, (head, scarf, body_name, lean, nod) in enumerate(frames):
            tail = "tail_a" if 2 * index < len(frames) else "tail_b"
            body = PARTS[tail if ghost else body_name]
            figure = assemble(head, scarf, lengthened(body) if tall else body, lean, nod)
            poses[pose].append(standing(figure, height))
        if ghost:
            poses[pose] = [frame.recolored(GHOSTLY) for frame in poses[pose]]
    return poses


def head_shifts() -> list[tuple[int, int]]:
    """In a somersault the hat stays upright, just over the ball."""
    return [shift for pose, frames in POSES.items()
            for shift in [(0, -3)] * 4 * (pose == "DOUBLE_JUMP") + [frame[3:] for frame in frames]]


def sprites() -> Sprites:
    """The first sheet names its poses. The others have the same frames in the same order."""
    result = {f"RUNNER_{pose}": frames for pose, frames in sheet(False, False).items()}
    for name, tall, ghost in (("TALL_RUNNER", True, False), ("GHOST", False, True),
                              ("TALL_GHOST", True, True)):
        result[name] = [frame for frames in sheet(tall, ghost).values() for frame in frames]
    result["HAT"] = [hat.outlined() for hat in read_drawings("hats.txt").values()]
    return result
