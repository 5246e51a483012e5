"""The real server, with its database locked or its disk full."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.error import HTTPError

import pytest

from programs import BIN, ROOT, Server, call, replay, replay_json, wait_for
from uploader import Uploader
from vitals import get

COURSE = "classic:7"
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def health(server):
    try:
        return get(f"{server.url}/healthz")
    except HTTPError as error:
        return error.code


def assert_rides_out(server, outage, folder):
    def hand_in(name, seconds, **options):
        path = folder / f"{name}.ghost"
        replay("bot", COURSE, "-o", path, "--seconds", seconds, "--skill", 9, "--variant", seconds)
        return replay_json("submit", path, "--server", server.address, "--name", name,
                           "--profile", folder / name, **options)[0]

    def board():
        return [row["name"] for row in replay_json("board", COURSE, "--server", server.address)]

    first = hand_in("Ann", 3)["run"]
    with outage:
        assert hand_in("Bob", 9, status=2)["status"] == "retry"
        assert health(server) == 503
        assert board() == ["Ann"]
        assert "Ann" in get(f"{server.url}/boards/{COURSE}")
        replay("fetch", first, "-o", folder / "fetched.ghost", "--server", server.address)
    wait_for(lambda: health(server) == "ok\n", "the server to recover")
    assert hand_in("Bob", 9)["status"] == "stored"
    assert board() == ["Bob", "Ann"]


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_locked_database_means_retry_until_it_is_free(server, tmp_path):
    assert_rides_out(server, locked(server.data / "ghostclimb.db"), tmp_path)


class SmallDisk:
    """8 MiB in a mount namespace of the test's own, with a server whose data is there."""

    def __init__(self, holder, data):
        self.outside = Path(f"/proc/{holder.pid}/root{data}")
        self.enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount",
                      "--preserve-credentials"]
        self.server = Server(data, launcher=self.enter)

    def free_bytes(self):
        return shutil.disk_usage(self.outside).free

    def fill(self, leaving=0):
        with (self.outside / "filler").open("ab", buffering=0) as filler:
            filler.write(bytes(self.free_bytes() - leaving))
        assert self.free_bytes() == leaving

    @contextmanager
    def filled(self, leaving=0):
        self.fill(leaving)
        yield
        (self.outside / "filler").unlink()

    def admin(self, *arguments):
        return call(*self.enter, BIN / "ghostclimb-server", "admin", "--data", self.server.data,
                    *arguments)


@pytest.fixture
def disk(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    script = 'mount -t tmpfs -o size=8m none "$0" && echo mounted && exec cat'
    with subprocess.Popen([*OWN_MOUNTS, "sh", "-c", script, data], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("a disk of the server's own needs user namespaces")
        small = SmallDisk(holder, data)
        yield small
        small.server.stop()


@pytest.mark.parametrize("leaving", [0, 512 << 10], ids=["full", "within a tenth of full"])
def test_a_full_disk_means_retry_until_there_is_room(disk, tmp_path, leaving):
    assert_rides_out(disk.server.start(), disk.filled(leaving), tmp_path)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_daily_run_outlasts_a_full_disk_and_a_restart(disk, tmp_path, how):
    server = disk.server.start()
    disk.fill()
    _, run = Uploader(server.address, "Ann").play_daily(tmp_path, 1)
    server.stop(how)
    disk.fill()
    server.start()
    rows = replay_json("board", "daily", "--server", server.address)
    assert [row["run"] for row in rows] == [run]
    assert health(server) == 503


def test_erasing_whoever_filled_a_version_1_folder_frees_the_disk(disk, tmp_path):
    old = shutil.copytree(ROOT / "tests" / "store" / "v1", tmp_path / "v1")
    with closing(sqlite3.connect(old / "ghostclimb.db")) as database, database:
        database.executescript("""
            WITH RECURSIVE n(i) AS (VALUES (101) UNION ALL SELECT i + 1 FROM n WHERE i < 130)
            INSERT INTO runs SELECT i, randomblob(16), player, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                    NULL, 0, randomblob(100000)
            FROM n, (SELECT id AS player FROM players WHERE name = 'Cheat');
            INSERT INTO entries SELECT player, 1, id, id, 0, 1, 0 FROM runs WHERE id > 100""")
    shutil.copytree(old, disk.outside, dirs_exist_ok=True)
    server = disk.server.start()
    assert "cannot shrink until it is rewritten" in server.log.read_text()
    before = disk.free_bytes()
    disk.admin("erase", "Cheat")
    assert disk.free_bytes() > before + 2_800_000
    assert "10 verified, 0 failed" in disk.admin("reverify")
