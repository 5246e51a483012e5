"""Servers on one database serve the same maps, whatever their own folders hold."""

import json
import signal

from programs import replay, run, wait_for
from test_events import LATER, VAULT
from web_fixtures import api, ask


def write_map(data, name, title="The Heist", goal=700):
    level = json.loads(json.dumps(VAULT).replace("The Heist", title).replace("700", str(goal)))
    (data / "levels").mkdir(parents=True, exist_ok=True)
    (data / "levels" / f"{name}.tmj").write_text(json.dumps(level))


def maps(server):
    """The titles of the maps that are not built in."""
    return {level["course"]: level["title"] for level in api(server, "/")["levels"]
            if level["course"] in ("level:vault", "level:attic")}


def expect(servers, titles):
    for server in servers:
        wait_for(lambda server=server: maps(server) == titles, f"the maps {titles}")


def test_a_reload_reaches_all_and_an_empty_folder_removes_nothing(start_shared, tmp_path):
    write_map(tmp_path / "first", "vault")
    first = start_shared(data=tmp_path / "first")
    empty = start_shared("--set", "server.featured=level:vault")
    assert maps(empty) == {"level:vault": "The Heist"}
    assert "nothing has changed" in empty.admin("reload").stdout
    assert "1 map are" in run("ghostclimb-server", "--check", "--data", empty.data,
                              *empty.arguments).stdout
    replay("convert", "-", tmp_path / "run.ghost",
           input=f"course level:{first.data / 'levels/vault.tmj'}\n600 right\n")
    assert "stored" in replay("submit", tmp_path / "run.ghost", "--server", empty.address).stdout
    assert api(first, "/boards/level:vault")["total"] == 1

    write_map(first.data, "attic", "Attic", goal=600)
    assert "added: level:attic" in first.admin("reload").stdout
    expect([first, empty], {"level:vault": "The Heist", "level:attic": "Attic"})
    (first.data / "levels/attic.tmj").unlink()
    first.stop()
    assert "level:attic" in maps(first.start()), "a start removes none: a disk may be unmounted"
    assert "removed: level:attic" in first.admin("reload").stdout
    expect([first, empty], {"level:vault": "The Heist"})


def test_a_stale_folder_undoes_nothing_and_no_server_changes_an_events_map(start_shared, tmp_path):
    for name in ("first", "stale", "late"):
        write_map(tmp_path / name, "vault")
    first, stale = (start_shared(data=tmp_path / name) for name in ("first", "stale"))
    write_map(first.data, "vault", "Second", goal=600)
    first.admin("reload")
    expect([stale], {"level:vault": "Second"})
    assert "as another server set it: level:vault" in stale.admin("reload").stdout
    late = start_shared(data=tmp_path / "late")
    expect([first, stale, late], {"level:vault": "Second"})

    write_map(first.data, "vault")
    first.admin("reload")
    expect([stale, late], {"level:vault": "The Heist"})
    first.admin("event", "create", "cup", "--course", "level:vault", "--from", "now", *LATER)
    write_map(late.data, "vault", "Third", goal=500)
    assert "the event cup needs level:vault" in late.admin("reload", status=2).stderr
    late.stop()
    expect([late.start(), first], {"level:vault": "The Heist"})


def test_a_map_is_secret_on_a_server_that_has_yet_to_read_its_event(start_shared, database):
    first, behind = start_shared(), start_shared()
    behind.process.send_signal(signal.SIGSTOP)
    try:
        write_map(first.data, "vault")
        first.admin("event", "create", "cup", "--course", f"level:{first.data}/levels/vault.tmj",
                    "--secret", "--from", "2998-01-01T00:00Z", *LATER)
        first.admin("reload")
        database.sql("ALTER TABLE events RENAME title TO unreadable")
    finally:
        behind.process.send_signal(signal.SIGCONT)
    wait_for(lambda: "changed the maps" in behind.log.read_text(), "the map")
    assert ask(behind, "/boards/level:vault").status == 404
    database.sql("ALTER TABLE events RENAME unreadable TO title")
    first.admin("event", "delete", "cup")
    expect([behind], {"level:vault": "The Heist"})


def test_a_reload_keeps_a_secret_that_the_loop_has_yet_to_read(start_shared, database, tmp_path):
    server = start_shared()
    write_map(tmp_path, "vault")
    server.admin("event", "create", "cup", "--course", f"level:{tmp_path}/levels/vault.tmj",
                 "--secret", "--from", "2998-01-01T00:00Z", *LATER)
    server.stop()
    database.sql("UPDATE events SET secret = FALSE")
    server.start()
    # The loop reads finished events too, and a reload does not. So from the moment that the cup is
    # secret, only the loop's reads fail.
    database.sql("""BEGIN;
        UPDATE events SET secret = TRUE;
        INSERT INTO events (id, name, title, kind, opens_at, closes_at, live_only, frozen, final_at)
            VALUES (99, 'old', 'Old', 0, 1, 2, FALSE, TRUE, 2);
        CREATE POLICY finished_fail ON events USING (1 / (final_at = 0)::int = 1);
        ALTER TABLE events ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        COMMIT""")
    write_map(server.data, "vault")
    assert "added: level:vault" in server.admin("reload").stdout
    assert ask(server, "/boards/level:vault").status == 404
    database.sql("ALTER TABLE events DISABLE ROW LEVEL SECURITY")
    server.admin("event", "delete", "cup")
    expect([server], {"level:vault": "The Heist"})


def test_a_backup_has_the_maps_of_every_server(start_shared, start_server, tmp_path):
    write_map(tmp_path / "first", "vault")
    start_shared(data=tmp_path / "first")
    start_shared().admin("backup", tmp_path / "backup")
    restored = start_server(data=tmp_path / "backup")
    assert "nothing has changed" in restored.admin("reload").stdout
    assert maps(restored) == {"level:vault": "The Heist"}
