"""What must hold for a server on the data that any release wrote."""

import hashlib

from programs import replay, replay_json
from uploader import Uploader


def visiting(server, fingerprint, folder):
    """Gives it `visit`, the replay tool's options for a player who knows its key."""
    assert server.key == fingerprint
    server.visit = ("--server", f"{server.address}#{fingerprint}", "--profile", folder / "me")
    return server


def assert_boards(server, boards, folder, also_live=()):
    """Each row is a name, a height and ticks. Runs on a daily are live, as are those of the players
    in `also_live`."""
    for board, expected in boards.items():
        rows = replay_json("board", board, *server.visit)
        assert [(row["name"], row["height"], row["ticks"]) for row in rows] == expected
        for rank, row in enumerate(rows, 1):
            live = board.startswith("daily") or row["name"] in also_live
            assert (row["rank"], row["live"]) == (rank, live)
            replay("fetch", row["run"], "-o", folder / "run.ghost", *server.visit)
            [verified] = replay_json("verify", folder / "run.ghost")
            assert (verified["height"], verified["ticks"]) == (row["height"], row["ticks"])


def assert_leader_cannot_be_copied(server, board, thief, folder):
    ghost = folder / "run.ghost"
    leader = replay_json("board", board, *server.visit)[0]
    replay("fetch", leader["run"], "-o", ghost, *server.visit)
    [verdict] = replay_json("submit", ghost, "--name", thief, *server.visit, status=1)
    assert verdict["reason"] == "copied"


def assert_dailies_follow(server, secret):
    day = 20000
    digest = hashlib.blake2b(day.to_bytes(4, "little"), digest_size=32,
                             key=secret.read_bytes()).digest()
    assert Uploader(server.address).ask_daily(day)[1] == int.from_bytes(digest[:8], "little")
