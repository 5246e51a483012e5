"""A data folder of schema version 1, which every later build must open. It is never written anew.

Bots played its runs. Its key and secret are public, so no real server may use them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from programs import ROOT, Server, replay
from released_data import (assert_boards, assert_dailies_follow, assert_leader_cannot_be_copied,
                           visiting)
from web_fixtures import api

FOLDER = ROOT / "tests" / "store" / "v1"
FINGERPRINT = "d213a6389c876c6ec162a12f45dd72e2"
REMOVED, BY_BANNED = "10d9c370bf0cfffc69a7b512a95f42e5", "734ea3113b3a143428d5d4fe4957584c"
BOARDS = {  # name, height, ticks
    "classic:7@1": [("Ada", 3823, 2400), ("Grace", 1902, 1200)],
    "rush:7@1": [("Zoë", 3837, 1800), ("Polite", 1466, 720)],
    "level:steps@5f93abdb68981369": [("Ada", 448, 1272)],
    "daily:2027-01-02": [("Dawn", 1273, 540), ("星の旅人", 1023, 420), ("Dusk", 789, 300)],
}


@pytest.fixture(params=["in place", "moved"])
def old(start_server, tmp_path, request):
    data = shutil.copytree(FOLDER, tmp_path / "v1")
    if request.param == "moved":  # to PostgreSQL, and served from a folder that never had it
        database = request.getfixturevalue("database")
        Server(data).admin("move-to", database.url)
        server = start_server(*database.setting)
    else:
        server = start_server(data=data)
    return visiting(server, FINGERPRINT, tmp_path)


def test_its_boards_rank_as_they_did_and_each_run_downloads(old, tmp_path):
    assert_boards(old, BOARDS, tmp_path)
    assert old.admin("reverify").stdout == "11 verified, 0 failed\n"
    progress = api(old, "/players/ada?board=classic:7@1")["progress"]["entries"]
    assert [entry["height"] for entry in progress] == [1035, 3823]


def test_what_its_moderators_did_holds_and_can_be_undone(old, tmp_path):
    acts = [line.split()[1] for line in old.admin("log").stdout.splitlines()]
    assert acts == ["remove", "ban", "rename", "erase"]
    for hidden in (REMOVED, BY_BANNED):
        replay("fetch", hidden, "-o", tmp_path / "run.ghost", *old.visit, status=1)
    old.admin("restore", REMOVED)
    old.admin("unban", "Cheat")
    rows = map(json.loads, old.admin("export", "classic:7@1", "--json").stdout.splitlines())
    assert [(row["name"], row["height"]) for row in rows] == [
        ("Cheat", 7950), ("Grace", 5358), ("Ada", 3823)]


@pytest.mark.parametrize("board", ["classic:7@1", "level:steps@5f93abdb68981369"])
def test_its_names_and_runs_still_belong_to_their_players(old, tmp_path, board):
    assert_leader_cannot_be_copied(old, board, "NEWCOMER", tmp_path)
    assert api(old, "/players/NEWCOMER")["name"] == "Newcomer"
    assert "another player has" in old.admin("rename", "Ada", "NEWCOMER", status=1).stderr


def test_its_secret_gives_the_same_dailies(old):
    assert_dailies_follow(old, FOLDER / "daily.secret")


def edited(tmp_path, sql):
    data = shutil.copytree(FOLDER, tmp_path / "v1")
    with closing(sqlite3.connect(data / "ghostclimb.db")) as database, database:
        database.executescript(sql)
    return data


def test_the_towers_that_had_begun_stay_and_new_ones_are_ascents(start_server, server, tmp_path):
    [fresh] = api(server, "/events/week")["courses"]
    assert fresh["id"].startswith("ascent:")
    assert api(server, "/")["today"]["board"]["mode"] == "ascent"
    tower = fresh["id"].replace("ascent", "rush").replace("@2", "@1")
    played = f"UPDATE boards SET name = '{tower}', course = '{tower}' WHERE name = 'rush:7@1'"
    old = start_server(data=edited(tmp_path, played))
    week = api(old, "/events/week")
    assert week["courses"][0]["id"] == tower
    assert [row["name"] for row in week["entries"]] == ["Zoë", "Polite"]
    assert api(old, "/")["today"]["board"]["mode"] == "rush"
    standings = api(old, "/events/daily-2027-01-02")["entries"]
    assert [row["points"] for row in standings] == [200, 170, 150]


def test_names_that_another_icu_folded_are_found(start_server, tmp_path):
    stale = "UPDATE players SET name = 'Маша', folded = 'stale', drawn = NULL WHERE name = 'Ada'"
    server = start_server(data=edited(tmp_path, stale))
    assert api(server, "/players/%D0%9C%D0%B0%D1%88%D0%B0")["name"] == "Маша"
    assert "another player has" in server.admin("rename", "Grace", "Маша", status=1).stderr
    assert server.admin("ban", "Маша").stdout.startswith("banned Маша")


def test_a_day_that_the_clock_has_gone_back_from_keeps_its_pages(start_server, tmp_path):
    later = "UPDATE boards SET name = 'daily:2999-01-01' WHERE name = 'daily:2027-01-02'"
    server = start_server(data=edited(tmp_path, later))
    assert api(server, "/players/Dusk")["progress"]["board"]["id"] == "daily:2999-01-01"
    assert api(server, "/boards/daily:2999-01-01")["total"] == 3
    assert "not opened" in api(server, "/boards/daily:2999-01-02", status=404)["message"]


def test_commands_that_only_read_it_leave_it_at_version_1(tmp_path):
    stopped = Server(shutil.copytree(FOLDER, tmp_path / "v1"))
    assert stopped.admin("reverify").stdout == "11 verified, 0 failed\n"
    stopped.admin("backup", tmp_path / "backup")
    assert "schema version 1" in Server(tmp_path / "backup").admin("status").stdout
    assert (stopped.data / "ghostclimb.db").read_bytes() == (FOLDER / "ghostclimb.db").read_bytes()
