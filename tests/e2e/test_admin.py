"""The admin commands, against a real server that is running or stopped."""

import csv
import io
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from programs import BIN, PATIENCE, ROOT, call, replay, replay_json, run, wait_for
from web_fixtures import api

COURSE = "classic:7"
NOBODY = 65534
either_way = pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])


class Scene:
    """A server, and players who use it through the replay tool."""

    def __init__(self, server, folder):
        self.server, self.folder = server, folder

    def call(self, player, *arguments, tool=replay, **options):
        profile = self.folder / player.encode().hex()
        return tool(*arguments, "--server", self.server.address, "--profile", profile, **options)

    def hand_in(self, player, path, **options):
        return self.call(player, "submit", path, f"--name={player}", tool=replay_json, **options)[0]

    def play(self, player, seconds, course=COURSE, **options):
        path = self.folder / f"{seconds}.ghost"
        replay("bot", course, "-o", path, "--skill", 9, "--variant", seconds, "--seconds", seconds)
        return self.hand_in(player, path, **options)

    def board(self):
        rows = self.call("reader", "board", COURSE, tool=replay_json)
        return [(row["name"], row["run"]) for row in rows]

    def can_fetch(self, run_id):
        done = self.call("reader", "fetch", run_id, "-o", self.folder / "got.ghost", status=None)
        assert done.returncode in (0, 1)
        return done.returncode == 0

    def admin(self, *arguments, running=True, **options):
        if not running:
            self.server.stop()
        done = self.server.admin(*arguments, **options)
        if not running:
            self.server.start()
        return done.stderr if done.returncode else done.stdout


@pytest.fixture
def scene(server, tmp_path):
    return Scene(server, tmp_path)


def fields(report):
    return {line[:10].strip(): line[10:] for line in report.splitlines()}


@either_way
def test_a_removed_run_is_gone_until_it_is_restored(scene, running):
    fair, bob, cheat = (scene.play(*args)["run"] for args in [("Ann", 3), ("Bob", 8), ("Ann", 14)])
    assert scene.admin("remove", cheat, running=running).startswith(f"removed {cheat} by Ann")
    assert scene.board() == [("Bob", bob), ("Ann", fair)]
    assert not scene.can_fetch(cheat)
    assert scene.play("Ann", 14, status=1)["reason"] == "removed"

    scene.admin("restore", cheat, running=running)
    assert scene.board() == [("Ann", cheat), ("Bob", bob)]
    assert scene.can_fetch(cheat)
    assert [line.split()[1:3] for line in scene.admin("log").splitlines()] == [
        ["remove", cheat], ["restore", cheat]]


@either_way
def test_a_banned_player_is_shut_out_until_unbanned(scene, running):
    ann = scene.play("Ann", 3)["run"]
    assert scene.admin("ban", "ANN", running=running).startswith("banned Ann")
    assert "already" in scene.admin("ban", "Ann")
    assert scene.board() == []
    assert not scene.can_fetch(ann)
    refused = scene.call("Ann", "submit", scene.folder / "3.ghost", status=None)
    assert refused.returncode != 0 and "banned" in refused.stdout + refused.stderr

    scene.admin("unban", "Ann", running=running)
    assert scene.board() == [("Ann", ann)]
    assert ("admin: banned Ann" in scene.server.log.read_text()) == running


@either_way
def test_a_renamed_player_keeps_their_runs_but_not_the_name(scene, running):
    scene.play("Rude", 3)
    scene.admin("rename", "Rude", "Zoë K", running=running)
    better = scene.play("Rude", 8)["run"]
    assert scene.board() == [("Zoë K", better)]
    assert "U+202E" in scene.admin("rename", "Zoë K", "a\u202eb", status=1)
    assert scene.admin("log").endswith("rename  Rude (who is now Zoë K)  [operator]\n")


@either_way
def test_an_erased_player_is_in_no_file_and_owns_no_path(scene, running):
    gone = scene.play("Forgetme", 30)["run"]
    scene.admin("rename", "Forgetme", "Forgetme too")
    assert scene.play("Bob", 30, status=1)["reason"] == "copied"
    scene.admin("erase", "Forgetme too", running=running)
    assert not scene.can_fetch(gone)
    for path in filter(Path.is_file, scene.server.data.iterdir()):
        assert b"Forgetme" not in path.read_bytes() and bytes.fromhex(gone) not in path.read_bytes()
    assert scene.play("Bob", 30)["status"] == "stored"


def test_status_tells_a_running_server_from_a_killed_one(scene):
    scene.admin("remove", scene.play("Ann", 3)["run"])
    scene.play("Bob", 8)
    assert fields(scene.admin("status"))["server"] == "running"
    scene.server.stop(signal.SIGKILL)
    scene.admin("ban", "Ann")
    status = fields(scene.admin("status"))
    assert (status["server"], status["players"], status["runs"], status["latest"]) == (
        "stopped", "2 (1 banned)", "2 (1 removed)", "classic:7@1, 1 ranked")


def test_inspect_counts_key_presses(scene):
    log = scene.folder / "typed.txt"
    log.write_text(f"course {COURSE}\n" + "1 jump\n9 none\n" * 3 + "60 none\n30 left jump\n")
    report = fields(scene.admin("inspect", scene.hand_in("Ann", log)["run"]))
    assert report["keys"] == "5 presses: 2.5 a second, 3 in the busiest second, 3 of one tick"
    assert report["arrived"].startswith("uploaded") and report["origin"].startswith("edited")
    assert report["board"] == "classic:7@1, rank 1"


def test_inspect_finds_the_run_that_a_doubtful_one_was_copied_from(scene):
    original = scene.play("Ann", 60, "level:steps")["run"]
    scene.play("Cy", 61, "level:steps")
    # Left wins over right, so this changes the keys and not the path, whose six jumps prove little.
    log = scene.folder / "copy.txt"
    replay("convert", scene.folder / "60.ghost", log)
    lines = [re.sub(r"^(\d+) left jump$", r"\1 left right jump", line)
             for line in log.read_text().splitlines() if not line.startswith("expect")]
    log.write_text("\n".join(lines))
    copy = scene.hand_in("Bob", log)["run"]
    scene.admin("remove", copy)
    report = scene.admin("inspect", copy)
    assert f"{copy} (removed)" in report
    assert f"{original} by Ann, stored earlier" in report
    assert "100% of this run's path (2 compared)" in report


def test_export_is_the_board_and_safe_in_a_spreadsheet(scene):
    names = ['=SUM(1,"2")', "a;@b", "山田"]
    for seconds, name in zip((14, 8, 3), names):
        scene.play(name, seconds)
    board = scene.call("reader", "board", COURSE, tool=replay_json)
    exported = [json.loads(line) for line in scene.admin("export", COURSE, "--json").splitlines()]
    assert [row["name"] for row in exported] == names
    for key in ("rank", "height", "ticks", "run", "live"):
        assert [row[key] for row in exported] == [row[key] for row in board]

    cells = list(csv.DictReader(io.StringIO(scene.admin("export", COURSE, running=False))))
    assert [row["name"] for row in cells] == ["'" + names[0], "a;'@b", "山田"]
    assert [int(row["height"]) for row in cells] == [row["height"] for row in board]
    assert scene.admin("export", "daily").count("\n") == 1


def test_export_gives_and_names_the_board_of_the_map_that_is_served(start_server, tmp_path):
    served = tmp_path / "maps" / "own.tmj"
    served.parent.mkdir()
    scene = Scene(start_server("--set", f"server.levels={served.parent}"), tmp_path)

    def serve(built_in, player=None):
        scene.server.stop()
        shutil.copy(next(ROOT.glob(f"common/*/maps/{built_in}.tmj")), served)
        scene.server.start()
        if player:
            replay("bot", f"level:{served}", "-o", tmp_path / "run.ghost")
            assert scene.hand_in(player, tmp_path / "run.ghost")["status"] == "stored"
        done = scene.server.admin("export", "level:own", "--json")
        assert api(scene.server, "/boards/level:own")["board"]["id"] in done.stderr
        names = [json.loads(line)["name"] for line in done.stdout.splitlines()]
        board = scene.call("reader", "board", "level:own", tool=replay_json)
        assert names == [row["name"] for row in board]
        return names

    assert serve("steps", "Ann") == ["Ann"]
    assert serve("coins") == []
    assert serve("coins", "Bob") == ["Bob"]
    assert serve("steps") == ["Ann"]


@pytest.mark.parametrize("damage, words", [
    ("UPDATE runs SET height_px = height_px + 1 WHERE id = 1", "does not show its result"),
    ("UPDATE entries SET sort = 0 WHERE run = 1", "not ranked by its result"),
    ("UPDATE runs SET content = (SELECT content FROM runs WHERE id = 2)", "do not give its id"),
    ("UPDATE runs SET content = substr(content, 1, 9) WHERE id = 1", "by Ann: "),
])
def test_reverify_names_a_run_that_was_tampered_with(scene, damage, words):
    first = scene.play("Ann", 3)["run"]
    scene.play("Bob", 8)
    sound = scene.server.admin("reverify")
    assert sound.stdout == "2 verified, 0 failed\n" and "of 2 runs" in sound.stderr
    scene.server.stop()
    with closing(sqlite3.connect(scene.server.data / "ghostclimb.db")) as database, database:
        database.execute(damage)
    fault, summary = scene.server.admin("reverify", status=1).stdout.splitlines()
    assert fault.startswith(first) and words in fault
    assert summary == "1 verified, 1 failed"


def test_a_backup_under_load_restores_the_same_server(scene, tmp_path):
    server, backup = scene.server, tmp_path / "new folder" / "backup"
    ann, key = scene.play("Ann", 30)["run"], server.key
    command = [BIN / "ghostclimb-load", "--server", server.address, "--uploaders", "20",
               "--uploads", "200", "--run-seconds", "2", "--flat-out", "--seconds", str(PATIENCE)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as load:
        try:
            wait_for(lambda: int(fields(scene.admin("status"))["runs"].split()[0]) > 20, "load")
            scene.admin("backup", backup)
        finally:
            load.kill()
    assert "not empty" in scene.admin("backup", backup, status=2)
    assert backup.stat().st_mode & 0o077 == 0
    assert (backup / "daily.secret").read_bytes() == (server.data / "daily.secret").read_bytes()

    server.stop()
    server.data = backup
    assert int(scene.admin("reverify").split()[0]) > 20
    assert server.start().key == key
    assert scene.play("Ann", 30)["status"] == "duplicate"
    assert scene.play("Bob", 30, status=1)["reason"] == "copied"
    assert scene.board() == [("Ann", ann)]


def test_a_backup_holds_the_data_folders_levels_and_says_what_it_lacks(server, tmp_path):
    levels = server.data / "levels"
    levels.mkdir()
    (levels / "cave.tmj").write_text("{}")
    assert "is in the levels folder" in server.admin("backup", levels / "b", status=2).stderr
    assert "outside the data folder" in server.admin("backup", tmp_path / "b").stdout
    assert [path.name for path in (tmp_path / "b" / "levels").iterdir()] == ["cave.tmj"]


def test_mistakes_are_named_and_change_nothing(scene, tmp_path):
    for arguments, status, words in [
        (["frob"], 2, "no command 'frob'"),
        (["ban", "Two", "Words"], 2, "in quotes"),
        (["ban", "\x1b[2J"], 1, "no player called \ufffd[2J"),
        (["remove", "0" * 32], 1, "no such run"),
        (["inspect", "0" * 32], 1, "no such run"),
        (["export", "level:none"], 1, "no board"),
        (["backup", scene.folder / "server0.log" / "b"], 2, "server0.log/b: Not a directory"),
        (["ban", "x" * 9000], 2, "too long"),
    ]:
        assert words in scene.admin(*arguments, status=status)
    assert scene.admin("log") == ""
    done = run("ghostclimb-server", "admin", "--data", tmp_path, "ban", "Ann", status=2)
    assert "no server's data folder" in done.stderr
    assert not (tmp_path / "ghostclimb.db").exists()


def test_a_long_data_path_is_no_obstacle(start_server, tmp_path):
    (tmp_path / ("d" * 200)).mkdir()
    server = start_server(data=tmp_path / ("d" * 200) / "data")
    Scene(server, tmp_path).play("Ann", 3)
    assert server.admin("ban", "Ann").stdout.startswith("banned")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two users")
def test_only_the_owner_may_and_root_acts_as_the_owner(scene):
    scene.play("Ann", 3)
    with tempfile.TemporaryDirectory() as shared:
        os.chmod(shared, 0o755)
        data, program = Path(shared, "data"), shutil.copy(BIN / "ghostclimb-server", shared)
        scene.admin("backup", data)
        for path in (data, *data.iterdir()):
            path.chmod(0o777)
        done = run(program, "admin", "--data", data, "ban", "Ann", user=NOBODY, status=2)
        assert "belongs to another user" in done.stderr

        for path in (data, *data.iterdir()):
            os.chown(path, NOBODY, NOBODY)
        assert run(program, "admin", "--data", data, "ban", "Ann").stdout.startswith("banned")
        run(program, "admin", "--data", data, "status")
        assert {path.stat().st_uid for path in data.iterdir()} == {NOBODY}


def test_the_manuals_backup_script_is_silent_when_it_works(server, tmp_path):
    script = re.search("#!/bin/sh -e.*?(?=```)", (ROOT / "docs/hosting.md").read_text(), re.S)[0]
    script = script.replace("/var/lib/ghostclimb", str(server.data))
    script = script.replace("/var/backups/ghostclimb", str(tmp_path / "backups"))
    (tmp_path / "backups").mkdir()
    assert call("sh", "-ec", script, env={"PATH": f"{BIN}:/usr/bin:/bin"}) == ""
    assert len(list(tmp_path.glob("backups/*/ghostclimb.db"))) == 1
