"""ghostclimb-load, against a server of the test's own."""

from programs import replay_json, run
from web_socket import socket_url


def test_every_kind_of_player_is_served_and_measured(server):
    report = run("ghostclimb-load", "--server", server.address, "--server", socket_url(server),
                 "--seconds", 2, "--run-seconds", 1, "--live", 8, "--uploaders", 110,
                 "--uploads", 1, "--readers", 2, "--downloaders", 2).stdout
    counts = {line[:16].strip(): int(line[16:].split()[0]) for line in report.splitlines()[1:6]}
    assert (counts["logins"], counts["upload verdicts"]) == (122, 110)
    assert min(counts["live verdicts"], counts["board pages"], counts["ghost downloads"]) > 0

    rows = replay_json("board", "rush:1", "--server", server.address, "--limit", 500)
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1)) and len(rows) > 110
    assert any(row["live"] for row in rows)


def test_players_climb_an_ascent(server):
    run("ghostclimb-load", "--server", server.address, "--course", "ascent:3", "--seconds", 2,
        "--run-seconds", 1, "--live", 4, "--uploaders", 4, "--uploads", 2)
    assert any(row["live"] for row in replay_json("board", "ascent:3", "--server", server.address))
    assert len(replay_json("board", "ascent:4", "--server", server.address)) == 4


def test_it_needs_a_server_that_is_named_and_there(server):
    assert "--server" in run("ghostclimb-load", status=2).stderr
    for url, words in (("wss://127.0.0.1/socket", "TLS"), (socket_url(server) + "s", "404")):
        assert words in run("ghostclimb-load", "--server", url, "--readers", 1, status=2).stderr
    server.stop()
    for address in (server.address, socket_url(server)):
        done = run("ghostclimb-load", "--server", address, "--readers", 3, status=2)
        assert "no server running" in done.stderr
