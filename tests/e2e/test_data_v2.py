"""A data folder of schema version 2, and a dump of the same data once PostgreSQL had served it.
Every later build must open both, and they are never written anew.

Bots played its runs, and a script pressed the keys of Moth and wren. Its key, secret and codes are
public, so no real server may use them."""

import json
import shutil

import pytest

from programs import ROOT, Server, replay, replay_json, wait_for
from released_data import (assert_boards, assert_dailies_follow, assert_leader_cannot_be_copied,
                           visiting)
from uploader import DEVICE_ACTION, ENTER_CODE, GOODBYE, Uploader
from web_fixtures import api
from wire import text

FOLDER = ROOT / "tests" / "store" / "v2"
DUMP = ROOT / "tests" / "store" / "v2_postgres.sql"
FINGERPRINT = "3c1c22e5b246e2c5c6ce9f77a2904b5e"
HELD, REMOVED = "307b7b691f3c2cd048317558e6352c22", "f8d12977f570c3848ecb18a9e6352c22"
ADAS_RECOVERY_CODE, INVITATION = "4NMQ-NQWW-5E99-NTNF-YVVM-EA7N", "Y3A8-1VGH-ST1G-HQQE"
BOARDS = {  # name, height, ticks
    "ascent:primrose": [("Ada", 2524, 1200), ("Grace", 1740, 600)],
    "classic:7@1": [("Grace", 146657, 90000)],  # large enough to be stored compressed
    "level:vault": [("Moth", 32, 187), ("wren", 32, 187), ("Ada", 32, 202)],
    "event:cup:2": [("Ada", 32, 202)],  # played by Laptop, who then joined Ada
    "daily:2027-01-04": [("Grace", 202, 120), ("wren", 80, 69), ("Moth", 47, 686)],
}


@pytest.fixture(params=["in place", "moved", "restored"])
def old(start_server, tmp_path, request):
    data = shutil.copytree(FOLDER, tmp_path / "v2")
    if request.param == "in place":
        return visiting(start_server(data=data), FINGERPRINT, tmp_path)
    database = request.getfixturevalue("database")
    if request.param == "moved":
        Server(data).admin("move-to", database.url)
        return visiting(start_server(data=data), FINGERPRINT, tmp_path)
    database.sql(f"SET ROLE {database.name};\n{DUMP.read_text()}")
    return visiting(start_server(*database.setting), FINGERPRINT, tmp_path)


def listed(server, *command, fields):
    lines = map(json.loads, server.admin(*command, "--json").stdout.splitlines())
    return [tuple(line[field] for field in fields.split()) for line in lines]


def test_its_boards_rank_as_they_did_and_its_runs_stay_their_players(old, tmp_path):
    assert_boards(old, BOARDS, tmp_path, also_live=("Moth", "wren"))
    assert old.admin("reverify").stdout == "11 verified, 0 failed\n"
    assert api(old, "/boards/ascent:7316560772566040670")["board"]["title"] == "Ascent “primrose”"
    assert_leader_cannot_be_copied(old, "ascent:primrose", "Thief", tmp_path)
    assert_dailies_follow(old, FOLDER / "daily.secret")


def test_its_events_stand_as_they_did_and_go_on(old):
    assert listed(old, "event", "list", fields="name phase secret live_only") == [
        ("heist", "upcoming", True, True), ("cup", "held", False, False)]
    assert api(old, "/events/heist")["courses"][0]["id"] is None
    for name in ("cup", "winter"):
        assert listed(old, "export", f"event:{name}", fields="name points") == [
            ("Ada", 400), ("Grace", 170)]
    assert [line.split()[0] for line in old.admin("event", "held", "cup").stdout.splitlines()] == [
        HELD]
    old.admin("release", HELD)
    wait_for(lambda: listed(old, "season", "list", fields="name phase") == [("winter", "final")],
             "the server to announce the cup, which the season waits for")


def test_what_its_moderators_did_holds_and_can_be_undone(old, tmp_path):
    log = old.admin("log").stdout
    acts = [line.split()[1] for line in log.splitlines()]
    assert acts == ["promote", "ban", "ban", "remove", "release"]
    assert "Not on this server  [moderator Ada]" in log
    assert listed(old, "bans", fields="name reason until") == [
        ("Cheat", "Too good", "2999-01-01T00:00:00Z")]
    assert listed(old, "reports", fields="reporter name reason") == [
        ("Ada", "Grace", "program"), ("Grace", "Ada", "name")]
    assert listed(old, "invite", "list", fields="code expired") == [(INVITATION, False)]

    replay("fetch", REMOVED, "-o", tmp_path / "run.ghost", *old.visit, status=1)
    old.admin("restore", REMOVED)
    old.admin("unban", "Cheat")
    assert [row["run"] for row in replay_json("board", "rush:7", *old.visit)] == [REMOVED]
    assert listed(old, "export", "ascent:primrose", fields="name height")[0] == ("Cheat", 8078)


def test_its_players_keep_their_devices_and_codes(old):
    assert listed(old, "players", fields="name moderator") == [
        ("Ada", True), ("Grace", False), ("Cheat", False), ("Moth", False), ("wren", False)]
    assert "device    browser" in old.admin("player", "wren").stdout
    report = old.admin("player", "Ada").stdout
    assert report.count("\ndevice ") == 2 and "merged    with Laptop" in report

    phone = Uploader(old.address)
    phone.ask(DEVICE_ACTION, bytes([ENTER_CODE]) + text(ADAS_RECOVERY_CODE))
    assert b"device_joined" in phone.skip_to(GOODBYE).read()
    assert old.admin("player", "Ada").stdout.count("\ndevice ") == 3
