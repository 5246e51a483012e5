"""The setting store.url: one identity, the health of the database, and its password kept secret."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from postgres import Cluster
from programs import ROOT, Server, reserved_port, run, wait_for
from uploader import TODAY, Uploader
from vitals import metrics
from web_fixtures import api, ask, submit

SECRET = "hunter2"
AWKWARD = f"{SECRET}@{SECRET}/{SECRET}?{SECRET} #{SECRET};'\"%zz&=:é\\{SECRET}"


def server_command(*arguments, **options):
    return run("ghostclimb-server", *arguments, **options)


def count_tables(database):
    return int(database.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")[0])


def test_servers_that_start_at_once_make_one_schema_and_one_identity(database, tmp_path):
    servers = [Server(tmp_path / f"s{number}", *database.setting) for number in range(4)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        assert len({server.key for server in servers}) == 1
        assert len({Uploader(server.address).ask_daily(TODAY)[1] for server in servers}) == 1
    finally:
        for server in servers:
            server.stop()
    logs = "".join(server.log.read_text() for server in servers)
    assert logs.count("bringing the shared database") == 1 and " warning " not in logs.lower()


def test_the_first_starts_key_wins(start_shared, tmp_path):
    def keys_only(name):
        return shutil.copytree(ROOT / "tests/store/v1", tmp_path / name,
                               ignore=shutil.ignore_patterns("*.db"))

    first = start_shared(data=keys_only("first"))
    assert first.key == "d213a6389c876c6ec162a12f45dd72e2"
    (keys_only("second") / "server.key").write_bytes(bytes(range(32)))
    assert start_shared(data=tmp_path / "second").key == first.key


def test_check_tries_the_database_and_changes_nothing(database, tmp_path):
    check = ("--check", "--data", tmp_path / "data")
    assert "in order" in server_command(*check, *database.setting).stdout
    assert count_tables(database) == 0 and not (tmp_path / "data").exists()
    wrong = f"store.url={database.url.replace(database.password, SECRET)}"
    assert "authentication failed" in server_command(*check, "--set", wrong, status=2).stderr


def test_the_service_waits_for_a_database_that_starts_later(tmp_path):
    assert " --wait\n" in (ROOT / "tools/packaging/ghostclimb-server.service.in").read_text()
    with Cluster() as cluster, ThreadPoolExecutor() as pool:
        server = Server(tmp_path / "data", *cluster.new_database().setting, "--wait")
        cluster.stop()
        started = pool.submit(server.start)
        try:
            wait_for(lambda: server.process and "waiting" in server.log.read_text(), "a warning")
            cluster.start()
            assert ask(started.result(), "/healthz").status == 200
        finally:
            server.stop()


def test_a_solo_game_never_uses_it(database, tmp_path):
    done = server_command("--solo", "--data", tmp_path / "data", *database.setting, input="",
                          status=2)
    assert "--solo" in done.stderr and count_tables(database) == 0


def test_another_url_needs_a_restart(start_server, database, tmp_path):
    settings = tmp_path / "server.ini"
    settings.write_text(f"[store]\nurl = {database.url}\n")
    server = start_server("--config", settings)
    settings.write_text(f"[store]\nurl = {database.url}_other\n")
    assert server.admin("reload").stdout == "reloaded\nneeds a restart: store.url\n"
    assert "running" in server.admin("status").stdout


def test_a_database_that_answers_but_holds_the_writer_up_shows_as_lag(start_shared, database):
    server = start_shared("--metrics", "127.0.0.1:0")
    database.sql("""CREATE TABLE held AS SELECT 1;
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            WHILE EXISTS (SELECT FROM held) LOOP PERFORM pg_sleep(0.1); END LOOP; RETURN NULL;
        END $$ SECURITY DEFINER;
        CREATE TRIGGER hold AFTER UPDATE ON servers EXECUTE FUNCTION hold();""")
    lagging = (503, b"the server lags behind the database\n")
    wait_for(lambda: ((answer := ask(server, "/healthz")).status, answer.body) == lagging, "lag")
    figures = metrics(server)
    assert figures["ghostclimb_store_lag_seconds"] > 5 and figures["ghostclimb_store_reachable"]
    database.sql("DELETE FROM held")
    wait_for(lambda: ask(server, "/healthz").status == 200, "health")


def test_an_outage_shows_in_health_and_metrics_but_the_password_nowhere(start_server, tmp_path):
    with Cluster(password_encryption="scram-sha-256") as cluster:
        database = cluster.new_database(AWKWARD)
        (tmp_path / "server.ini").write_bytes(f"\ufeff[Store]\r\nURL = {database.url}\r\n".encode())
        chatty = ("--metrics", "127.0.0.1:0", "--set", "server.log_level=debug")
        servers = [start_server(*database.setting, *chatty),
                   start_server("--config", tmp_path / "server.ini", *chatty)]
        submit(servers[0], tmp_path, "rush:1", "Ann", "--seconds", 2)
        wait_for(lambda: metrics(servers[0])["ghostclimb_store_servers"] == 2, "both servers")
        assert metrics(servers[0])["ghostclimb_store_reachable"] == 1
        shown = [server.admin("status").stdout for server in servers]
        assert "PostgreSQL" in shown[0] and "2 running" in shown[0]

        cluster.kill()
        for server in servers:
            wait_for(lambda: metrics(server)["ghostclimb_store_lag_seconds"] > 1, "lag")
            assert metrics(server)["ghostclimb_store_reachable"] == 0
            health = ask(server, "/healthz")
            assert (health.status, health.body) == (503, b"the database cannot be reached\n")
            shown += [ask(server, path).body.decode() for path in ("/", "/api/players/Ann")]
            shown += [server.admin(*words, status=2).stderr
                      for words in (["status"], ["ban", "Ann"], ["backup", tmp_path / "backup"])]
            shown.append(Path(f"/proc/{server.process.pid}/cmdline").read_text())

        cluster.start()
        for server in servers:
            wait_for(lambda: ask(server, "/healthz").status == 200, "health")
            assert api(server, "/players/Ann")["name"] == "Ann"
            assert (server.data / "store.url").stat().st_mode & 0o077 == 0
            server.stop()
            shown.append(server.log.read_text())
    assert [text for text in shown if SECRET in text] == []


@pytest.mark.parametrize("form", [
    "postgresql://ann:{0}@{at}/game",
    "postgres://ann@{at}/game?password={0}",
    "postgresql://ann:{0}@{0}@{at}/game",
    "postgresql://ann:{0}/{0}@{at}/game",
    "postgresql://ann:{0}?{0}@{at}/game",
    "postgresql://ann:{0}%zz@{at}/game",
    "postgresql://ann:{0}%00@{at}/game",
    "postgresql://ann:{0} #{0}@{at}/game",
    "postgresql://ann:{0}{at}/game",
    "postgresql://ann:{0}@[::1/game",
    "postgresql://ann@{at}/game?password={0}&{0}",
    "postgresql://ann@{at}/game?pasword={0}",
    "postgresql:/ann:{0}@{at}/game",
    "PostgreSQL://ann:{0}@{at}/game",
    "mysql://ann:{0}@{at}/game",
    "ann:{0}@{at}/game",
    "host=127.0.0.1 password={0} port=x",
])
def test_no_error_quotes_a_url_that_is_malformed_or_leads_nowhere(tmp_path, form):
    data = shutil.copytree(ROOT / "tests/store/v1", tmp_path / "v1")
    with reserved_port() as port:
        url = form.format(SECRET, at=f"127.0.0.1:{port}")
        (tmp_path / "server.ini").write_text(f"[store]\nurl = {url}\n")
        for arguments in (["--config", tmp_path / "server.ini", "--data", data],
                          ["--set", f"store.url={url}", "--data", data, "--check"],
                          ["admin", "--data", data, "move-to", url]):
            done = server_command(*arguments, status=2)
            assert SECRET not in done.stdout + done.stderr
            assert "database" in done.stderr


def test_no_error_quotes_a_url_in_the_wrong_place(tmp_path):
    url = f"postgresql://ann:{SECRET}@127.0.0.1:1/game"
    data = shutil.copytree(ROOT / "tests/store/v1", tmp_path / "v1")
    slips = [[url], ["--set", url], ["--set", "store.url", url], [f"--store.url={url}"],
             ["--set", f"web.url={url}"], ["--set", f"server.motd={url}"], ["--data", url],
             ["--config", url], ["--set", "store.url=postgresql://ann:two", f"{SECRET}@host/game"],
             *(["admin", "--data", data, *words] for words in (
                 [url], ["move", url], ["backup", url], ["move-to", f"--url={url}"],
                 ["move-to", "postgresql://ann:two", f"--{SECRET}@host/game"])),
             ["admin", "--data", url, "status"], ["admin", "--data", "move-to", url]]
    for number, text in enumerate([f"[store]\n{url}", f"url = {url}", f"[web]\nurl = {url}",
                                   f"[store]\nurl = \"{url}", f"[{url}]\nurl = 1"]):
        (tmp_path / f"{number}.ini").write_text(text)
        slips.append(["--config", tmp_path / f"{number}.ini"])
    for arguments in slips:
        done = server_command(*arguments, status=2, cwd=tmp_path, timeout=10)
        assert SECRET not in done.stdout + done.stderr, arguments
