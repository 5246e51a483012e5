"""`admin move-to`, which brings a server's SQLite data into PostgreSQL. test_data_v1.py also runs
on a moved folder."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from programs import ROOT, Server, run, wait_for
from uploader import Uploader, ticks_of
from web_fixtures import api, submit


@pytest.fixture
def old(tmp_path):
    return Server(shutil.copytree(ROOT / "tests/store/v1", tmp_path / "v1"))


def tables_of(folder):
    with closing(sqlite3.connect(folder / "ghostclimb.db")) as database:
        names = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {name: set(database.execute(f"SELECT * FROM {name}")) for (name,) in names}


def refusal(server, database, *more):
    return run("ghostclimb-server", "--data", server.data, "--listen", "127.0.0.1:0",
               *database.setting, *more, status=2).stderr


def test_every_row_comes_back_in_a_backup_and_the_sqlite_file_stays(old, database, tmp_path):
    old.start().admin("ban", "Grace", "--reason", "\\N, \"é\"")
    old.admin("invite", "--until", "never")
    old.admin("event", "create", "cup", "--course", "rush:1", "--from", "now",
              "--until", "2099-01-01T00:00:00Z")
    old.stop()
    before = (old.data / "ghostclimb.db").read_bytes()
    assert "11 runs" in old.admin("move-to", "-", input=f"{database.url}\r\n").stdout
    assert (old.data / "ghostclimb.db").read_bytes() == before

    old.admin("backup", tmp_path / "backup")
    assert tables_of(tmp_path / "backup") == tables_of(old.data)
    assert not (tmp_path / "backup" / "store.url").exists()
    for name in ("server.key", "daily.secret"):
        assert (tmp_path / "backup" / name).read_bytes() == (old.data / name).read_bytes()


def test_a_daily_run_that_a_crash_left_goes_on_its_board(server, start_shared, database):
    player = Uploader(server.address, "Ann")
    rules, seed = player.ask_daily(2**32 - 1)
    player.start_live(f"ascent:{seed}@{rules}", daily=True)
    player.send_keys(ticks_of("30 jump"))
    wait_for(lambda: "1 in progress" in server.admin("status").stdout, "a draft")
    server.stop(signal.SIGKILL)
    server.admin("move-to", database.url)
    shared = start_shared()
    wait_for(lambda: api(shared, "/boards/daily")["total"] == 1, "the daily run")


def test_a_running_server_and_a_database_in_use_are_refused(old, start_shared, database, tmp_path):
    old.start()
    assert "stop it" in old.admin("move-to", database.url, status=2).stderr
    old.stop()
    other = start_shared()
    assert "in use" in old.admin("move-to", database.url, status=2).stderr
    submit(other, tmp_path, "rush:1", "Ann", "--seconds", 2)
    other.stop()
    assert "in use" in old.admin("move-to", database.url, status=2).stderr
    assert "PostgreSQL" not in old.admin("status").stdout


def test_another_programs_database_is_refused(old, database):
    database.sql("CREATE TABLE recipes (name text)")
    assert "another program" in old.admin("move-to", database.url, status=2).stderr


def test_a_database_that_nobody_has_played_on_is_empty(old, start_shared, database):
    early = start_shared()
    early.stop()
    old.admin("move-to", database.url)
    assert early.start().key == "d213a6389c876c6ec162a12f45dd72e2"


def test_a_move_that_fails_halfway_leaves_nothing(old, database):
    def rename(sql):
        with closing(sqlite3.connect(old.data / "ghostclimb.db")) as file, file:
            file.execute(f"UPDATE acts SET old_name = {sql} WHERE id = 3")

    rename("CAST(x'ff' AS TEXT)")
    assert "nothing was moved" in old.admin("move-to", database.url, status=2).stderr
    assert database.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == ["0"]
    rename("'Rude'")
    old.admin("move-to", database.url)


def test_sqlite_data_is_not_hidden_behind_a_database_that_lacks_it(old, start_shared, database):
    assert "move-to" in refusal(old, database) and "move-to" in refusal(old, database, "--check")
    start_shared().stop()  # it now has another key
    assert "move-to" in refusal(old, database)


def test_a_restored_backup_is_not_hidden_behind_the_database_that_it_came_from(
        old, start_server, database, tmp_path):
    old.admin("move-to", database.url)
    old.admin("backup", tmp_path / "backup")
    back = start_server(data=tmp_path / "backup")
    submit(back, tmp_path, "rush:1", "Later", "--seconds", 2)
    back.stop()
    assert "move-to" in refusal(back, database)


def test_servers_do_not_start_afresh_on_a_database_that_has_been_emptied(
        old, start_shared, database, tmp_path):
    old.admin("move-to", database.url)
    other = start_shared()
    other.admin("backup", tmp_path / "backup")
    other.stop()
    database.sql(f"DROP OWNED BY {database.name}")
    assert "the database is empty" in refusal(other, database)
    Server(tmp_path / "backup").admin("move-to", database.url)
    assert other.start().key == "d213a6389c876c6ec162a12f45dd72e2"
    assert api(other, "/boards/classic:7@1")["total"] == 2


def test_a_moved_folder_never_serves_its_stale_file(old, start_shared, database, cluster, tmp_path):
    old.admin("move-to", database.url)
    submit(start_shared(), tmp_path, "rush:1", "Later", "--seconds", 2)
    try:
        assert api(old.start(), "/players/Later")["name"] == "Later"
    finally:
        old.stop()
    assert "store.url" in old.log.read_text()
    assert "backup" in old.admin("move-to", database.url, status=2).stderr
    assert "--solo" in run("ghostclimb-server", "--solo", "--data", old.data, input="",
                           status=2).stderr
