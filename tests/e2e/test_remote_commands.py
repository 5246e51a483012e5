"""submit, board, fetch, trust and identity, against the real server."""

import shutil
import stat
import subprocess

import pytest

from programs import BIN, replay, replay_json


@pytest.fixture
def ada(tmp_path):
    return ("--profile", tmp_path / "ada")


def bot_run(folder, variant, seconds=10):
    path = folder / f"{variant}-{seconds}.ghost"
    replay("bot", "classic:5", "-o", path, "--skill", 9, "--variant", variant, "--seconds", seconds)
    return path


def test_a_run_is_stored_ranked_and_fetched_by_another_player(server, tmp_path, ada):
    at = ("--server", server.address)
    best, worse = bot_run(tmp_path, 1, 20), bot_run(tmp_path, 2, 2)
    [played] = replay_json("verify", best)
    verdicts = replay_json("submit", best, best, worse, *at, *ada, "--name", "Ada")
    assert [each["status"] for each in verdicts] == ["stored", "duplicate", "not_best"]
    assert (verdicts[0]["height"], verdicts[0]["rank"]) == (played["height"], 1)

    [row] = replay_json("board", "classic:5", *at)
    assert row == {"rank": 1, "name": "Ada", "height": played["height"], "ticks": played["ticks"],
                   "run": verdicts[0]["run"], "live": False, "origin": "bot"}
    assert "Ada (you)" in replay("board", "classic:5", *at, *ada).stdout

    replay("fetch", row["run"], "-o", tmp_path / "got.ghost", *at)
    assert replay_json("verify", tmp_path / "got.ghost")[0]["hash"] == played["hash"]
    assert replay("fetch", "0" * 32, "-o", tmp_path / "none.ghost", *at, status=1).stderr
    assert not (tmp_path / "none.ghost").exists()


def test_a_six_hour_run_travels_both_ways(server, tmp_path):
    at = ("--server", server.address)
    log = tmp_path / "long.txt"
    log.write_text("course classic:5\n" + "2 left\n2 right\n" * (6 * 60 * 60 * 60 // 4))
    [played] = replay_json("verify", log)
    assert played["end"] == "limit"
    [verdict] = replay_json("submit", log, *at)
    assert verdict["status"] == "stored"
    replay("fetch", verdict["run"], "-o", tmp_path / "long.ghost", *at)
    assert replay_json("verify", tmp_path / "long.ghost")[0]["hash"] == played["hash"]


def test_bad_files_are_refused_and_the_rest_still_sent(server, tmp_path):
    good = bot_run(tmp_path, 1)
    (tmp_path / "cut.ghost").write_bytes(good.read_bytes()[:-5])
    verdicts = replay_json("submit", tmp_path / "cut.ghost", good, "--server", server.address,
                           status=1)
    assert [(each["status"], each["reason"]) for each in verdicts] == [
        ("refused", "truncated"), ("stored", None)]


def test_an_unreachable_server_means_retry(server, tmp_path):
    server.stop()
    good = bot_run(tmp_path, 1)
    [verdict] = replay_json("submit", good, "--server", server.address, status=2)
    assert (verdict["status"], verdict["reason"]) == ("retry", "unreachable")
    done = replay("board", "daily", "--server", server.address, status=2)
    assert "no server running" in done.stderr


def test_a_changed_key_is_refused_until_it_is_trusted(server, ada):
    board = ("board", "rush:1", "--server", server.address, *ada)
    replay(*board)
    old_key = server.key
    server.stop()
    shutil.rmtree(server.data)
    server.start()

    complaint = replay(*board, status=2).stderr
    assert old_key in complaint and f"trust '{server.address}#{server.key}'" in complaint
    replay("trust", f"{server.address}#{server.key}", *ada)
    replay(*board)


def test_a_fingerprint_in_the_address_is_held_to_on_first_use(server, ada):
    replay("board", "rush:1", "--server", f"{server.address}#{'0' * 32}", *ada, status=2)
    assert not (ada[1] / "known_servers").exists()
    replay("board", "rush:1", "--server", f"{server.address}#{server.key.upper()}", *ada)


def test_a_damaged_list_of_servers_trusts_nobody(server, ada):
    ada[1].mkdir()
    (ada[1] / "known_servers").write_text(f"# mine\n{server.address} 12\n")
    done = replay("board", "rush:1", "--server", server.address, *ada, status=2)
    assert "known_servers:2:" in done.stderr


def test_a_new_identity_is_private_and_its_name_generated(server, tmp_path, home, monkeypatch):
    monkeypatch.setenv("USER", "loginname")
    replay("submit", bot_run(tmp_path, 1), "--server", server.address)
    key = home / ".local" / "share" / "ghostclimb" / "identity.key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    [row] = replay_json("board", "classic:5", "--server", server.address)
    assert row["name"] and "loginname" not in row["name"]


def test_programs_that_start_at_once_agree_on_one_identity(ada):
    command = [BIN / "ghostclimb-replay", "identity", *ada]
    starts = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(6)]
    assert len({start.communicate()[0] for start in starts}) == 1


def test_an_identity_moves_with_its_name_and_the_old_one_is_kept(server, tmp_path, ada):
    at, laptop = ("--server", server.address), ("--profile", tmp_path / "laptop")
    carried = tmp_path / "me.key"
    replay("submit", bot_run(tmp_path, 1), *at, *ada, "--name", "Ada")
    before = replay("identity", *laptop).stdout
    key = replay("identity", "export", carried, *ada).stdout
    assert stat.S_IMODE(carried.stat().st_mode) == 0o600
    assert "already there" in replay("identity", "export", carried, *laptop, status=2).stderr

    carried.write_bytes(b"\xef\xbb\xbf" + carried.read_bytes().upper().replace(b"\n", b"\r\n"))
    assert replay("identity", "import", carried, *laptop).stdout == key
    assert "Ada (you)" in replay("board", "classic:5", *at, *laptop).stdout
    assert replay("identity", "import", laptop[1] / "identity.key.old1", *laptop).stdout == before


def test_a_damaged_identity_is_neither_imported_nor_replaced(tmp_path, ada):
    replay("identity", *ada)
    key = ada[1] / "identity.key"
    words = key.read_text().split(" ")
    words[-2] = words[-2][::-1]
    key.write_text(" ".join(words))
    assert "damaged" in replay("identity", "import", key, status=2).stderr
    assert "damaged" in replay("identity", *ada, status=2).stderr
    assert key.read_text() == " ".join(words)
