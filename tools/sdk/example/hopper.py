"""A small bot in Python. It tries jumps on copies of the state, and makes the best.

    LD_LIBRARY_PATH=~/.local/lib python3 hopper.py rush:42 hopper.ghost
"""

import ctypes
import random
import sys
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_uint8, c_uint32, c_void_p

NONE, LEFT, RIGHT, JUMP = 0, 1, 2, 4
ORIGIN_BOT, POSE_IDLE, EVENT_LAND, EVENT_COUNT = 2, 0, 2, 16
HOPS, TRIES = 20, 300
Hop = list[tuple[int, int]]  # keys, and the ticks for which they are held


class Error(ctypes.Structure):
    _fields_ = [("code", c_int), ("message", c_char_p)]


class SimEvents(ctypes.Structure):
    _fields_ = [("happened", c_uint32), ("subjects", c_uint32 * EVENT_COUNT)]


lib = ctypes.CDLL("libghostclimb.so")
for name, result, arguments in [
    ("course_open", c_void_p, [c_char_p, c_char_p, c_void_p, c_void_p]),
    ("course_unref", None, [c_void_p]),
    ("recorder_new", c_void_p, [c_void_p, c_int]),
    ("recorder_hold", c_uint32, [c_void_p, c_uint8, c_uint32, c_void_p]),
    ("recorder_state", c_void_p, [c_void_p]),
    ("recorder_run", c_void_p, [c_void_p, c_char_p]),
    ("recorder_free", None, [c_void_p]),
    ("run_file_save", c_bool, [c_void_p, c_char_p, c_void_p]),
    ("run_unref", None, [c_void_p]),
    ("sim_advance", c_uint32, [c_void_p, c_void_p, c_uint8, c_uint32, c_void_p]),
    ("sim_pose", c_int, [c_void_p, c_void_p]),
    ("sim_state_size", ctypes.c_size_t, []),
]:
    function = getattr(lib, name)
    function.restype, function.argtypes = result, arguments


def random_hop(dice: random.Random) -> Hop:
    first, second = dice.choices([NONE, LEFT, RIGHT], k=2)
    return [(first | JUMP, dice.randint(3, 39)), (second, 1), (second | JUMP, dice.randint(1, 40)),
            (NONE, 45)]


def platform_after(hop: Hop, state: int, course: int) -> int:
    """The id of the platform on which it comes to rest, or -1. Ids grow with height."""
    future, events, platform = ctypes.create_string_buffer(lib.sim_state_size()), SimEvents(), -1
    ctypes.memmove(future, state, len(future))
    for keys, ticks in hop:
        lib.sim_advance(future, course, keys, ticks, byref(events))  # a Course starts with its sim
        if events.happened >> EVENT_LAND & 1:
            platform = events.subjects[EVENT_LAND]
    return platform if lib.sim_pose(future, course) == POSE_IDLE else -1


def main(course_name: str, path: str) -> None:
    error, dice = POINTER(Error)(), random.Random(1)
    course = lib.course_open(course_name.encode(), b".", None, byref(error))
    if not course:
        sys.exit(error.contents.message.decode())
    recorder = lib.recorder_new(course, ORIGIN_BOT)
    for _ in range(HOPS):
        state, hops = lib.recorder_state(recorder), [random_hop(dice) for _ in range(TRIES)]
        for keys, ticks in max(hops, key=lambda hop: platform_after(hop, state, course)):
            lib.recorder_hold(recorder, keys, ticks, None)
    run = lib.recorder_run(recorder, b"Python bot")
    if not lib.run_file_save(run, path.encode(), byref(error)):
        sys.exit(error.contents.message.decode())
    lib.run_unref(run)
    lib.recorder_free(recorder)
    lib.course_unref(course)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: hopper.py COURSE OUT.ghost")
    main(*sys.argv[1:])
