"""What the server has called stored outlives kill -9.

The long form: GHOSTCLIMB_KILL_ROUNDS=200 pytest -s test_crashes.py"""

import os
import random
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

from programs import BIN, PATIENCE
from uploader import ASK_RUN, GHOST, Uploader, content_of

ROUNDS = int(os.environ.get("GHOSTCLIMB_KILL_ROUNDS", 4))
WITNESSES = 3


@contextmanager
def background_load(server):
    command = [BIN / "ghostclimb-load", "--server", server.address, "--seconds", "3",
               "--run-seconds", "1", "--uploaders", "10", "--uploads", "200", "--live", "10",
               "--readers", "2", "--downloaders", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as load:
        try:
            assert any(b"are on the server" in line for line in load.stderr)
            yield
        finally:
            load.kill()


def upload_until_killed(server, contents, verdicts):
    """Kills it the moment that so many verdicts have come, with other runs on their way."""
    stored = {}
    while True:
        witnesses = [Uploader(server.address) for _ in range(WITNESSES)]
        sent = [{each.submit(content): content for content in contents} for each in witnesses]
        for _ in contents:
            for witness, requests in zip(witnesses, sent):
                request, run_id = witness.verdict()
                assert run_id
                stored[run_id] = requests[request]
                if len(stored) == verdicts:
                    server.stop(signal.SIGKILL)
                    return stored


def assert_serves(server, runs):
    reader = Uploader(server.address)
    for run_id, content in runs.items():
        reader.ask(ASK_RUN, run_id)
        assert reader.answer(GHOST)[1].read().endswith(content), run_id.hex()
        reader.receive()  # DONE


def test_every_acknowledged_run_survives_kill_9_under_load(server, tmp_path):
    dice = random.Random(9)
    contents = [content_of(f"course rush:{seed}\n40 jump\n", tmp_path) for seed in range(1, 21)]
    acknowledged = set()
    for _ in range(ROUNDS):
        with background_load(server):
            stored = upload_until_killed(server, contents, dice.randint(1, 300))
        assert_serves(server.start(), stored)
        acknowledged.update(stored)

    server.stop(signal.SIGKILL)
    with closing(sqlite3.connect(server.data / "ghostclimb.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        kept = {run_id for (run_id,) in database.execute("SELECT hash FROM runs")}
    assert acknowledged <= kept
    verified = server.admin("reverify", timeout=PATIENCE + ROUNDS).stdout
    assert verified == f"{len(kept)} verified, 0 failed\n"
    print(f"{ROUNDS} rounds: {len(acknowledged)} runs followed, among {len(kept)} stored")
