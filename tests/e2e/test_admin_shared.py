"""Each admin command says on PostgreSQL what it says on SQLite, given only the data folder."""

import os
import re
import shutil

import pytest

from postgres import Cluster
from programs import ROOT, Server, call, run, wait_for
from web_fixtures import api

ADAS, REMOVED = "{ada}", "10d9c370bf0cfffc69a7b512a95f42e5"
UNTIL = "--until 2099-01-01T00:00:00Z"
SCRIPT = f"""
players --json; player Ada; runs Grace; inspect {ADAS}; fetch {ADAS}; export classic:7@1 --json
restore {REMOVED}; remove {ADAS}; release {REMOVED}; export classic:7@1; export daily:2027-01-02
ban Zoë --reason Rude {UNTIL}; bans --json; unban Cheat; rename Polite Kind; dismiss Kind; reports
moderator add Ada; moderator remove Ada; erase Dusk; ban Nobody; export level:steps
event create cup --course rush:7 --course level:steps --hold 1 --from 2098-01-01T00:00:00Z {UNTIL}
event list --json; event held cup; export event:cup; event close cup; event delete cup
season create year --from 2098-01-01T00:00:00Z {UNTIL}; season list; season close year
season delete year; invite; invite list; invite withdraw {{code}}; log --json; reverify; reload
backup {{backup}}; status; drain
"""
COMMANDS = [command.strip() for command in re.split("[;\n]", SCRIPT.strip())]


def transcript(server, running):
    facts = {"ada": api(server, "/boards/classic:7@1")["entries"][0]["run"],
             "backup": server.data.with_suffix(".backup")}
    if not running:
        server.stop()
    answers = {}
    for command in COMMANDS:
        done = server.admin(*(word.format(**facts) for word in command.split()), status=None,
                            encoding="latin-1")
        if command == "invite":
            facts["code"] = done.stdout.split()[1]
        text = done.stdout + done.stderr * bool(done.returncode)
        for changing in (*map(str, facts.values()), r"20[0-8]\d-\S+Z", r"127\.0\.0\.1:\d+",
                         r"[\d.]+ MB", r"(?m)^shared .*\n"):
            text = re.sub(changing, "", text)
        answers[command] = done.returncode, text
    return answers


@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
def test_every_command_answers_as_on_sqlite(start_server, database, tmp_path, running):
    data = [shutil.copytree(ROOT / "tests/store/v1", tmp_path / name) for name in ("a", "b")]
    Server(data[0]).admin("move-to", database.url)
    shared = transcript(start_server(*database.setting), running)
    assert shared == transcript(start_server(data=data[1]), running)
    failures = {command for command, (status, _) in shared.items() if status}
    assert failures <= {"ban Nobody", "reload", "event close cup", "season close year"}


def test_no_command_is_left_out():
    text = run("ghostclimb-server", "admin", "--help").stdout.split("Commands:")[1].split("\n\n")[0]
    names = {re.match(r"[a-z-]+( [a-z]+)?", line[2:25])[0] for line in text.splitlines()[1:]}
    tried = {" ".join(command.split()[:count]) for command in COMMANDS for count in (1, 2)}
    assert names - tried == {"move-to"}


def test_a_stopped_servers_folder_acts_on_the_servers_that_run(start_shared):
    stopped, other = start_shared(), start_shared()
    stopped.stop()
    stopped.admin("event", "create", "cup", "--course", "rush:7", "--from", "now", *UNTIL.split())
    assert "1 running" in stopped.admin("status").stdout
    stopped.admin("event", "close", "cup")
    wait_for(lambda: "final" in other.admin("event", "list").stdout, "the other to end it")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_root_reaches_the_database_over_tls_as_the_folders_owner():
    """libpq looks for certificates in the home folder, and the owner cannot look in root's."""
    with Cluster() as cluster:
        call(*cluster.as_owner, "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
             "ec_paramgen_curve:P-256", "-noenc", "-subj", "/CN=127.0.0.1", "-keyout", "server.key",
             "-out", "server.crt", cwd=cluster.data)
        cluster.stop()
        cluster.settings["ssl"] = "on"
        url = cluster.start().new_database().url + "?sslmode=require"
        data = shutil.copytree(ROOT / "tests/store/v1", cluster.folder / "v1")
        call("chown", "-R", "nobody", data)
        done = Server(data).admin("move-to", url)
        assert "11 runs" in done.stdout
        assert {line.split(":")[0] for line in done.stderr.splitlines()} == {
            "ghostclimb-server admin"}
