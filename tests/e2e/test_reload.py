"""`--check` and `admin reload`. GHOSTCLIMB_RELOAD_PLAYERS sets the size of the crowd."""

import json
import os
import re
import shutil
import subprocess
from urllib.request import urlopen

import pytest

from programs import BIN, PATIENCE, ROOT, replay, replay_json, run, wait_for
from uploader import ASK_DAILY, DAILY, TODAY, Uploader, varint
from web_fixtures import MARKUP, api, ask, submit
from web_socket import socket_url

MAPS = ROOT / "common/levels/maps"
PLAYERS = int(os.environ.get("GHOSTCLIMB_RELOAD_PLAYERS", 1000))


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "maps").mkdir()
    path = tmp_path / "server.ini"
    path.write_text("[server]\nlevels = maps\n")
    return path


def change(settings, text):
    settings.write_text(f"[server]\nlevels = maps\n{text}\n")


def add_map(settings, name, like="steps"):
    """A built-in map, with its goal moved so that it is a level of its own."""
    level = json.loads((MAPS / f"{like}.tmj").read_text())
    for thing in (thing for layer in level["layers"] for thing in layer.get("objects", ())):
        thing["x"] += "goal" in (thing.get("type"), thing.get("class"))
    (settings.parent / "maps" / f"{name}.tmj").write_text(json.dumps(level))
    return settings.parent / "maps" / f"{name}.tmj"


def levels(server):
    return {level["course"]: level["id"] for level in api(server, "/")["levels"]}


def test_a_reload_applies_what_it_can_and_names_what_needs_a_restart(start_server, settings):
    server = start_server("--config", settings, "--set", "server.bots=anyone")
    assert server.admin("reload").stdout == "reloaded; nothing has changed\n"
    assert api(server, "/")["featured"] is None
    change(settings, f"name = Summit\nmotd = {MARKUP}\nfeatured = level:cave\nbots = nobody\n"
                     "[web]\nurl = https://example.org/climb\n[limits]\nconnections = 5")
    assert server.admin("reload").stdout.splitlines() == [
        "reloaded", "applied: server.name, server.motd, server.featured, web.url",
        "needs a restart: limits.connections"]
    home = api(server, "/")
    assert (home["name"], home["motd"]) == ("Summit", MARKUP)
    assert home["featured"]["board"]["course"] == "level:cave"
    page = ask(server, "/climb/").body.decode()
    assert "Featured: " in page and "&#60;img src=x&#62;" in page and "<img src=x>" not in page
    assert server.admin("reload").stdout == "reloaded\nneeds a restart: limits.connections\n"


def test_a_new_limit_holds_at_once(start_server, settings):
    server = start_server("--config", settings, "--set", "limits.loopback=yes")
    player = Uploader(server.address)
    change(settings, "[address]\nweb_requests = 1\nconnections = 1")
    server.admin("reload")
    assert [ask(server, "/").status for _ in range(2)] == [200, 429]
    assert "too many" in replay("board", "rush:1", "--server", server.address, status=2).stderr
    player.ask(ASK_DAILY, varint(TODAY))
    assert player.skip_to(DAILY).read()


def test_maps_are_added_changed_and_removed(start_server, settings, tmp_path):
    server = start_server("--config", settings)
    path = add_map(settings, "cup")
    assert "added: level:cup\n" in server.admin("reload").stdout
    first = levels(server)["level:cup"]
    submit(server, tmp_path, f"level:{path}", "Ada")

    shutil.copy(path, tmp_path / "first.tmj")
    add_map(settings, "cup", like="tunnels")
    assert re.search("changed.*: level:cup\n", server.admin("reload").stdout)
    assert levels(server)["level:cup"] != first
    assert replay_json("board", "level:cup", "--server", server.address) == []

    shutil.copy(tmp_path / "first.tmj", path)
    server.admin("reload")
    assert len(replay_json("board", "level:cup", "--server", server.address)) == 1

    path.unlink()
    assert "removed: level:cup\n" in server.admin("reload").stdout
    assert "level:cup" not in levels(server)


@pytest.mark.parametrize("spoil, words", [
    (lambda settings: change(settings, "name = Summit\nnmae = x"), "server.ini:4"),
    (lambda settings: change(settings, "name = Summit\nfeatured = level:gone"), "level:gone"),
    (lambda settings: (settings.parent / "maps/half.tmj").write_text("{"), "half.tmj"),
    (lambda settings: settings.unlink(), "server.ini"),
])
def test_a_bad_file_fails_the_check_and_changes_nothing(start_server, settings, spoil, words):
    server = start_server("--config", settings)
    before = levels(server)
    add_map(settings, "cup")
    change(settings, "name = Summit")
    check = ("ghostclimb-server", "--check", "--config", settings, "--data", server.data)
    assert run(*check).stdout == "the settings and 1 map are in order\n"
    spoil(settings)
    assert words in run(*check, status=2).stderr
    said = server.admin("reload", status=2).stderr
    assert words in said and "nothing was changed" in said
    assert api(server, "/")["name"] == "Ghostclimb" and levels(server) == before


def test_the_map_of_an_event_stays_until_the_event_is_over(start_server, settings):
    add_map(settings, "cup")
    server = start_server("--config", settings)
    server.admin("event", "create", "final", "--course", "level:cup", "--from", "now",
                 "--until", "2099-01-01T00:00:00Z")
    add_map(settings, "cup", like="tunnels")
    assert "the event final needs level:cup" in server.admin("reload", status=2).stderr
    check = ("ghostclimb-server", "--check", "--config", settings, "--data", server.data)
    assert "the event final needs level:cup" in run(*check, status=2).stderr
    server.stop()
    before = (server.data / "ghostclimb.db").read_bytes()
    assert "the event final needs level:cup" in run(*check, status=2).stderr
    assert (server.data / "ghostclimb.db").read_bytes() == before
    server.log.write_text("")
    assert "the event final needs level:cup" in server.start().log.read_text()
    server.admin("event", "delete", "final")
    run(*check)
    server.admin("reload")


def test_a_check_writes_nothing_and_a_stopped_server_cannot_reload(server, tmp_path):
    run("ghostclimb-server", "--check", "--data", tmp_path / "none")
    assert not (tmp_path / "none").exists()
    server.stop()
    assert "not running" in server.admin("reload", status=2).stderr


def test_reloads_under_a_crowd_of_live_players_drop_none(start_server, settings):
    server = start_server("--config", settings, "--metrics", "127.0.0.1:0")

    def metric(name):
        with urlopen(f"http://{server.ready['metrics']}/metrics") as page:
            return int(re.search(rf"^ghostclimb_{name} (\d+)", page.read().decode(), re.M)[1])

    command = [BIN / "ghostclimb-load", "--server", server.address, "--server", socket_url(server),
               "--live", str(PLAYERS), "--seconds", "4", "--run-seconds", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as crowd:
        wait_for(lambda: metric("live_runs") > 0.9 * PLAYERS, "the crowd to be playing")
        for number in range(3):
            add_map(settings, f"cup{number}")
            change(settings, f"motd = Round {number}\naccess = invite")
            assert "applied: server.motd" in server.admin("reload").stdout
        report = crowd.communicate(timeout=PATIENCE)[0]
    assert crowd.returncode == 0, report  # so no connection was lost, and every run stayed live
    assert (metric("logins_total"), metric("dismissed_total")) == (PLAYERS, 0)
