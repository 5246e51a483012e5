"""The server as a program: starting, refusing to start, and stopping."""

import os
import shutil
import signal
import socket
import sqlite3
import stat
import subprocess

import pytest

from programs import BIN, PATIENCE, replay, replay_json, run

FREE = ("--listen", "127.0.0.1:0", "--http", "127.0.0.1:0")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refusal(data, *arguments, **options):
    done = run("ghostclimb-server", "--data", data, *FREE, *arguments, status=2, **options)
    assert done.stdout == ""
    return done.stderr


def spawn(*arguments):
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process = subprocess.Popen([BIN / "ghostclimb-server", *arguments], text=True, **pipes)
    words = process.stdout.readline().split()
    assert words[0] == "ready"
    return process, dict(word.split("=") for word in words[1:])


def test_it_keeps_its_key_and_secret_private_and_out_of_the_log(start_server, tmp_path):
    server = start_server("--set", "server.log_level=debug")
    key = server.key
    replay("board", "daily", "--server", server.address, "--profile", tmp_path / "profile")
    server.stop(signal.SIGINT)
    assert server.start().key == key
    log = server.log.read_text()
    for name in ("server.key", "daily.secret"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) == 0o600
        assert (server.data / name).read_bytes().hex() not in log
    assert [line.split()[1] for line in log.splitlines() if "serving" in line] == ["info"] * 2


@pytest.mark.parametrize("option, kind", [("--listen", socket.SOCK_DGRAM),
                                          ("--http", socket.SOCK_STREAM),
                                          ("--metrics", socket.SOCK_STREAM)])
def test_a_port_in_use_stops_the_start_before_anything_is_written(tmp_path, option, kind):
    with socket.socket(type=kind) as taken:
        taken.bind(("127.0.0.1", 0))
        address = "%s:%d" % taken.getsockname()
        message = refusal(tmp_path / "data", option, address)
    assert address in message and "in use" in message
    assert not (tmp_path / "data").exists()


def test_a_second_server_on_the_same_data_leaves_the_first_alone(server, tmp_path):
    assert "another server is using" in refusal(server.data)
    assert "running" in server.admin("status").stdout
    assert replay_json("board", "rush:1", "--server", server.address) == []


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "file/data" in refusal(tmp_path / "file" / "data")


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    folder = tmp_path / "data"
    folder.mkdir(0o555)
    command = [BIN / "ghostclimb-server", "--data", folder, *FREE]
    if os.geteuid() == 0:  # root writes anywhere, unless it gives that right up
        command = [shutil.which("setpriv"), "--bounding-set=-dac_override", *command]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2 and str(folder) in done.stderr
    assert contents(folder) == {}


def run_sql(folder, statement):
    database = sqlite3.connect(folder / "ghostclimb.db")
    database.execute(statement)
    database.close()


def make_foreign(folder):
    for path in folder.iterdir():
        path.unlink()
    run_sql(folder, "CREATE TABLE recipes (name TEXT)")


@pytest.mark.parametrize("spoil, words", [
    (make_foreign, "another program's database"),
    (lambda folder: run_sql(folder, "PRAGMA user_version = 99"), "upgrade the server"),
    (lambda folder: os.truncate(folder / "ghostclimb.db", 5000), "damaged"),
    (lambda folder: os.truncate(folder / "server.key", 5), "server.key is damaged"),
])
def test_data_that_it_cannot_use_is_left_as_it_was(server, spoil, words):
    server.stop()
    spoil(server.data)
    before = contents(server.data)
    message = refusal(server.data)
    assert words in message and len(message.splitlines()) == 1
    assert contents(server.data) == before


def test_a_bad_setting_stops_the_start(tmp_path):
    (tmp_path / "server.ini").write_text("[server]\nname = Summit\nnmae = x\n")
    assert "server.ini:3: unknown setting" in refusal(tmp_path / "data", "--config",
                                                      tmp_path / "server.ini")
    assert not (tmp_path / "data").exists()


def test_a_solo_server_is_quiet_and_stops_when_its_input_ends(tmp_path):
    process, ready = spawn("--solo", "--data", tmp_path / "data")
    assert ready["game"].startswith("127.0.0.1:")
    assert replay_json("board", "rush:1", "--server", ready["game"]) == []
    assert process.communicate(timeout=PATIENCE) == ("", "")
    assert process.returncode == 0


def test_hosting_shows_the_address_to_share_and_the_port_to_forward(tmp_path):
    process, ready = spawn("--host", "--data", tmp_path / "data", "--listen", "127.0.0.1:0",
                           "--set", "server.public_address=climb.example")
    process.terminate()
    said = process.communicate(timeout=PATIENCE)[1]
    assert f"ghostclimb --server {ready['game']}" in said
    assert f"forward UDP port {ready['game'].split(':')[1]}" in said
    assert "ghostclimb --server climb.example" in said
