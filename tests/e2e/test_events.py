"""Events through `admin`, `board` and the site. test_tournament.c plays a whole one."""

import contextlib
import csv
import io
import json
import sqlite3

import pytest

from programs import Server, replay, replay_json, wait_for
from web_fixtures import MARKUP, api, ask, submit

LATER = ("--until", "2999-01-01T00:00:00Z")
NOW_ON = ("--from", "now", *LATER)
VAULT = {"type": "map", "orientation": "orthogonal", "width": 25, "height": 20,
         "tilewidth": 32, "tileheight": 32,
         "properties": [{"name": "title", "type": "string", "value": "The Heist"}],
         "layers": [{"type": "objectgroup", "objects": [
             {"type": "solid", "x": 0, "y": 608, "width": 800, "height": 32},
             {"type": "start", "x": 64, "y": 608, "point": True},
             {"type": "goal", "x": 700, "y": 544, "width": 32, "height": 64}]}]}


def places(rows):
    return [(int(row["rank"]), row["name"], int(row["points"])) for row in rows]


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_an_event_on_towers_and_a_level_is_closed_and_exported(server, tmp_path):
    server.admin("event", "create", "Cup", "--course", "classic:one", "--course", "level:steps",
                 "--title", MARKUP, *NOW_ON)
    submit(server, tmp_path, "classic:one", "=Ada", "--seconds", 20)
    submit(server, tmp_path, "classic:one", "Bo", "--seconds", 5, "--variant", 2)
    submit(server, tmp_path, "level:steps", "Bo")
    assert api(server, "/")["events"][0]["ends_in"] > 0
    assert "closed cup" in server.admin("event", "close", "cup").stdout
    submit(server, tmp_path, "classic:one", "Late", "--seconds", 40, "--variant", 3)

    expected = [(1, "Bo", 370), (2, "=Ada", 200)]
    visit = ("--server", server.address, "--profile", tmp_path / "visitor")
    assert places(replay_json("board", "event:cup", *visit)) == expected
    assert places(api(server, "/events/cup")["entries"]) == expected
    assert places(api(server, "/boards/event:cup")["entries"]) == expected
    assert places(lines(server.admin("export", "event:cup", "--json"))) == expected
    table = list(csv.DictReader(io.StringIO(server.admin("export", "event:cup").stdout)))
    assert places(table) == [(1, "Bo", 370), (2, "'=Ada", 200)]
    assert [row["place_2"] for row in table] == ["1", ""]
    assert [row["name"] for row in replay_json("board", "event:cup:1", *visit)] == ["=Ada", "Bo"]
    assert api(server, "/boards/event:cup:2")["board"]["mode"] == "level"
    assert api(server, "/events/cup")["phase"] == "final"
    assert all(row["board"]["id"][:6] != "event:" for row in api(server, "/")["records"])

    run = table[0]["run_2"]
    for path in ("/events", "/events/cup", "/boards/event:cup:1", "/players/Bo", f"/runs/{run}"):
        page = ask(server, path)
        assert page.status == 200 and b"<img src=x>" not in page.body and b";img src" in page.body
    assert "has been played" in server.admin("event", "delete", "cup", status=1).stderr
    server.admin("erase", "Bo")
    assert places(api(server, "/events/cup")["entries"]) == [(1, "=Ada", 200)]
    server.admin("reverify")


def test_a_secret_course_is_on_no_page_before_the_start(server, tmp_path):
    server.admin("event", "create", "cup", "--course", "rush:987654321", "--secret",
                 "--from", "2998-01-01T01:00+01:00", *LATER)
    for path in ("/", "/events", "/events/cup", "/boards", "/boards/event:cup:1",
                 "/races/event:cup:1"):
        for page in (ask(server, path), ask(server, "/api" + path)):
            assert page.status == 200 and b"987654321" not in page.body
    [listed] = lines(server.admin("event", "list", "--json"))
    assert (listed["phase"], listed["courses"][0]["id"]) == ("upcoming", "rush:987654321@1")
    assert "2998-01-01T00:00:00Z" in server.admin("event", "list").stdout
    assert "has not started" in server.admin("event", "close", "cup", status=1).stderr
    server.admin("event", "delete", "cup")
    assert "no event" in api(server, "/events/cup", status=404)["message"]
    assert "no event" in replay("board", "event:cup", "--server", server.address,
                                "--profile", tmp_path / "me", status=1).stderr


def test_a_secret_map_is_on_no_page_after_a_reload_too(server):
    levels = server.data / "levels"
    levels.mkdir(exist_ok=True)
    (levels / "vault.tmj").write_text(json.dumps(VAULT))
    server.admin("reload")
    server.admin("event", "create", "cup", "--course", "level:vault", "--secret",
                 "--from", "2998-01-01T00:00Z", *LATER)
    wait_for(lambda: ask(server, "/boards/level:vault").status == 404, "the map to be hidden")
    assert "nothing has changed" in server.admin("reload").stdout
    for path in ("/", "/boards/level:vault", "/races/level:vault", "/boards?course=vault",
                 "/search?q=vault", "/search?q=level:vault", "/play?course=level:vault",
                 "/events/cup", "/boards/event:cup:1", "/feed.atom"):
        for page in (ask(server, path), ask(server, "/api" + path)):
            assert b"Heist" not in page.body and b"vault@" not in page.body, path
    server.admin("event", "delete", "cup")
    wait_for(lambda: b"Heist" in ask(server, "/search?q=vault").body, "the map to be shown")


def test_a_secret_event_can_name_a_map_by_its_file_before_that_is_served(server):
    path = server.data / "levels/vault.tmj"
    path.parent.mkdir()
    path.write_text(json.dumps(VAULT))
    create = ("event", "create", "cup", "--course", f"level:{path}",
              "--from", "2998-01-01T00:00Z", *LATER)
    assert "does not serve level:vault" in server.admin(*create, status=1).stderr
    assert "reload before the start" in server.admin(*create, "--secret").stderr
    assert "added: level:vault" in server.admin("reload").stdout
    assert ask(server, "/boards/level:vault").status == 404


def test_an_events_tower_goes_by_its_word_once_that_is_no_secret(server, tmp_path):
    server.admin("event", "create", "later", "--course", "rush:Thaw", "--secret",
                 "--from", "2998-01-01T00:00Z", *LATER)
    assert "is rush:Thaw@1" in server.admin("event", "list").stdout
    tower = lines(server.admin("event", "list", "--json"))[0]["courses"][0]["id"]
    for path in ("/events/later", "/boards/event:later:1", f"/boards/{tower}"):
        assert b"thaw" not in ask(server, "/api" + path).body.lower()
    server.admin("event", "create", "week-1", "--course", "rush:Thaw", *NOW_ON)
    assert api(server, "/boards/event:week-1:1")["board"]["title"] == "week-1: Rush “thaw”"
    submit(server, tmp_path, tower, "Ada", "--seconds", 5)
    assert {board["title"] for board in api(server, "/boards")["boards"]} == {
        "Rush “thaw”", "week-1: Rush “thaw”"}


def test_dailies_lead_back_only_to_the_first_that_was_played(server):
    server.stop()
    with contextlib.closing(sqlite3.connect(server.data / "ghostclimb.db")) as db, db:
        db.execute("INSERT INTO events (name, title, kind, opens_at, closes_at, live_only) "
                   "VALUES ('daily-1970-01-03', 'Daily', 2, 2 * 86400, 3 * 86400, 1)")
    server.start()
    assert api(server, "/boards/daily:1970-01-04")["series"]["previous"] == "daily:1970-01-03"
    assert api(server, "/boards/daily:1970-01-03")["series"]["previous"] is None
    assert api(server, "/boards/event:week:1")["series"]["previous"] is None


def test_events_and_seasons_are_managed_while_the_server_is_stopped(server, tmp_path):
    server.stop()
    server.admin("event", "create", "cup", "--course", "classic:1", "--hold", 1, *NOW_ON)
    server.admin("season", "create", "all", "--from", "2020-01-01T00:00:00Z", *LATER, status=2)
    server.start()
    run = submit(server, tmp_path, "classic:1", "Ada", "--seconds", 5)["run"]
    server.stop()
    server.admin("event", "close", "cup")
    assert [row["run"] for row in lines(server.admin("event", "held", "cup", "--json"))] == [run]
    assert "cup is held" in server.admin("export", "event:cup").stderr
    server.admin("release", run)
    assert f"release {run} by Ada" in server.admin("log").stdout
    [cup] = lines(server.admin("event", "list", "--json"))
    assert cup["phase"] == "final"

    year = server.admin("event", "list").stdout.split(" to ")[1][:4]
    server.admin("season", "create", "year", "--from", f"{year}-01-01T00:00Z",
                 "--until", f"{year}-12-31T23:59:59Z")
    assert places(lines(server.admin("export", "season:year", "--json"))) == [(1, "Ada", 200)]
    server.start()
    assert [part["name"] for part in api(server, "/seasons/year")["parts"]] == ["cup"]
    assert b"What counts" in ask(server, "/events/year").body
    wait_for(lambda: "results of cup are final" in server.log.read_text(), "the announcement")


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("events") / "data").start()
    server.stop()
    server.admin("event", "create", "taken", "--course", "rush:1", *NOW_ON)
    return server


@pytest.mark.parametrize("words, cause", [
    (["cup", *NOW_ON], "needs --course"),
    (["cup", "--course", "rush:1", "--from", "2027-03-01T18:00:00", *LATER], "with a zone"),
    (["cup", "--course", "rush:1", "--from", "2027-02-30T18:00:00Z", *LATER], "not a time"),
    (["cup", "--course", "rush:1", "--from", "2999-01-01T00:00:00Z", *LATER], "end later"),
    (["cup", "--course", "rush:1", "--course", "RUSH:1@1", *NOW_ON], "named twice"),
    (["cup", "--course", "level:nowhere", *NOW_ON], "level:nowhere"),
    (["cup", "--course", "daily", *NOW_ON], "an event itself"),
    (["cup", *[f"--course=rush:{n}" for n in range(17)], *NOW_ON], "16 courses at most"),
    (["cup", "--course", "rush:1", "--title", "two\nlines", *NOW_ON], "one line"),
    (["cup", "--course", "rush:1", "--title", "x" * 41, *NOW_ON], "1 to 40 characters"),
    (["cup", "--course", "rush:1", "--hold", "-1", *NOW_ON], "--hold"),
    (["cup", "--course", "rush:1", "--no-dailies", *NOW_ON], "does not take --no-dailies"),
    (["my cup", "--course", "rush:1", *NOW_ON], "--title takes any words"),
    (["x" * 33, "--course", "rush:1", *NOW_ON], "up to 32"),
    (["daily-2027-03-01", "--course", "rush:1", *NOW_ON], "dailies and weeks"),
    (["TAKEN", "--course", "rush:1", *NOW_ON], "already"),
])
def test_a_bad_event_is_refused_with_its_cause(stopped, words, cause):
    done = stopped.admin("event", "create", *words, status=None)
    assert done.returncode in (1, 2) and cause in done.stderr
    assert [row["name"] for row in lines(stopped.admin("event", "list", "--json"))] == ["taken"]
