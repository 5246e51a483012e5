"""The real server, with its database locked or its disk full."""

import errno
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.error import HTTPError

import pytest

from programs import Server, replay, replay_json, wait_for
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


@contextmanager
def filled(filler):
    with pytest.raises(OSError) as full:
        filler.write_bytes(bytes(16 << 20))
    assert full.value.errno == errno.ENOSPC
    yield
    filler.unlink()


def test_a_locked_database_means_retry_until_it_is_free(server, tmp_path):
    assert_rides_out(server, locked(server.data / "ghostclimb.db"), tmp_path)


def test_a_full_disk_means_retry_until_there_is_room(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    small_disk = [*OWN_MOUNTS, "sh", "-c", 'mount -t tmpfs -o size=8m none "$0" && exec "$@"', data]
    if subprocess.run([*small_disk, "true"], capture_output=True).returncode != 0:
        pytest.skip("a disk of the server's own needs user namespaces")
    server = Server(data, launcher=small_disk).start()
    try:
        filler = Path(f"/proc/{server.process.pid}/root{data}/filler")
        assert_rides_out(server, filled(filler), tmp_path)
    finally:
        server.stop()
