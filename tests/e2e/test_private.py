"""A server with `server.access = invite`: who gets in, and that strangers learn nothing."""

import re
import sqlite3
from contextlib import closing

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from programs import ROOT, replay, replay_json, wait_for
from uploader import ASK_DAILY, ASK_RUN, GOODBYE, HELLO, TODAY, varint
from web_fixtures import api, ask
from web_socket import SocketClient, SocketPlayer, socket_url
from wire import Client, text

SECRETS = ("Zebedee", "Hidden Club", "Tea at noon", "987654")


def invite(server, *options):
    lines = server.admin("invite", *options).stdout.splitlines()
    return dict(line.split(None, 1) for line in lines)


def board(server, profile, *options, **checks):
    return replay("board", "rush:987654", "--server", server.address, "--profile", profile,
                  *options, **checks)


@pytest.fixture
def club(start_server, tmp_path):
    """A private server with one player, who has one run."""
    server = start_server("--set", "server.access=invite", "--set", "server.name=Hidden Club",
                          "--set", "server.motd=Tea at noon",
                          "--set", "server.featured=rush:987654")
    server.invitation = invite(server)
    server.code = server.invitation["code"]
    replay("bot", "rush:987654", "-o", tmp_path / "run.ghost", "--seconds", 3)
    [verdict] = replay_json("submit", tmp_path / "run.ghost", "--server", server.address, "--name",
                            "Zebedee", "--profile", tmp_path / "member", "--invite", server.code)
    server.run = verdict["run"]
    return server


def every_path(run):
    """From the table of routes, so that a later route is tried too."""
    patterns = re.findall(r'{"(/.*?)", ROUTE', (ROOT / "server/web/site/routes.c").read_text())
    assert "/runs/*.ghost" in patterns
    paths = {pattern.replace("*", subject) for pattern in patterns
             for subject in (run, "Zebedee", "rush:987654", "nothing")}
    return [f"{api}{path}?ghost={run}&name=Zebedee"
            for path in sorted(paths) for api in ("", "/api")]


def test_a_stranger_gets_no_name_and_no_run_from_any_route(club):
    shown = set()
    for path in every_path(club.run):
        member = ask(club, f"{path}&invite={club.code}")
        shown.update(secret for secret in SECRETS if secret.encode() in member.body)
        ask(club, path, headers={"Cookie": member.headers["Set-Cookie"]})  # so it is in the cache
        stranger = ask(club, path, headers={"If-None-Match": "*"} if "/runs/" in path else {})
        seen = stranger.body + str(stranger.headers).encode()
        assert not [word for word in (*SECRETS, club.run) if word.encode() in seen], path
        is_public = re.match(r"/(play|static/|healthz|socket|favicon|service_worker)", path)
        assert is_public or stranger.status == 403, path
        assert "private" in stranger.headers.get_all("Cache-Control")
    assert shown == set(SECRETS)
    assert ask(club, f"/play?ghost={club.run}").body == ask(club, "/play").body
    assert api(club, "/players/Zebedee", 403) == api(club, "/players/Nobody", 403)


@pytest.mark.parametrize("connect", [lambda server: Client(server.address),
                                     lambda server: SocketClient(socket_url(server))])
@pytest.mark.parametrize("code", ["", "0000-0000-0000-0000", "0000-0000"])
def test_a_stranger_hears_only_goodbye_and_is_not_stored(club, connect, code):
    client = connect(club)
    client.send(bytes([HELLO, 1]) + text("Zebedee") + bytes(2) + text(code))
    client.send(bytes([ASK_RUN, 2]) + bytes.fromhex(club.run))
    client.send(bytes([ASK_DAILY, 3]) + varint(TODAY))
    answer = client.receive()
    assert answer[0] == GOODBYE and b"not_invited" in answer
    assert re.search(r"players +1 ", club.admin("status").stdout)


def test_an_invitation_works_as_a_code_or_a_link_and_is_needed_once(club, tmp_path):
    assert "--invite CODE" in board(club, tmp_path / "a", status=1).stderr
    assert club.invitation["link"] == f"{club.url}/play?invite={club.code}"
    assert "Zebedee" in board(club, tmp_path / "a", "--invite", club.invitation["link"]).stdout
    board(club, tmp_path / "b", "--invite", club.code.lower().replace("-", " "))
    club.stop()
    board(club.start(), tmp_path / "a")
    assert "3 joined" in club.admin("invite", "list").stdout
    assert club.code not in club.log.read_text()


def expire(server):
    server.stop()
    with closing(sqlite3.connect(server.data / "ghostclimb.db")) as database, database:
        database.execute("UPDATE invites SET expires_at = made_at")
    server.start()


@pytest.mark.parametrize("end", [expire, lambda club: club.admin("invite", "withdraw", club.code)])
def test_an_invitation_that_has_ended_lets_nobody_in_and_its_players_stay(club, tmp_path, end):
    cookie = {"Cookie": "other=1; " + ask(club, f"/?invite={club.code}").headers["Set-Cookie"]}
    assert ask(club, "/", headers=cookie).status == 200
    end(club)
    assert ask(club, "/", headers=cookie).status == 403
    assert "withdrawn" in api(club, f"/?invite={club.code}", 403)["message"]
    assert "withdrawn" in board(club, tmp_path / "late", "--invite", club.code, status=1).stderr
    board(club, tmp_path / "member")


def test_an_invitation_has_the_end_that_is_asked_for(club):
    assert invite(club, "--until", "never")["expires"] == "never"
    assert invite(club, "--until", "2099-03-01T19:00:00+01:00")["expires"] == "2099-03-01T18:00:00Z"
    assert "has passed" in club.admin("invite", "--until", "2020-01-01T00:00:00Z", status=2).stderr
    club.admin("invite", "withdraw", "0000-0000-0000-0000", status=1)


def test_a_stopped_server_invites_to_the_address_of_its_last_reload(start_server, tmp_path):
    settings = tmp_path / "server.ini"
    settings.write_text("")
    server = start_server("--config", settings)
    assert "open to all" in invite(server)["note"]
    settings.write_text("[server]\naccess = invite\n[web]\nurl = https://example.org/climb")
    server.admin("reload")
    server.stop()
    made = invite(server)
    assert made["link"] == f"https://example.org/climb/play?invite={made['code']}"
    assert "--server example.org:" in made["desktop"] and "note" not in made
    assert ask(server.start(), f"/?invite={made['code']}").status == 200


def test_a_pass_opens_the_site_only_while_its_key_is_a_players(club):
    key, name = Ed25519PrivateKey.generate(), f"ghostclimb-{club.key}-pass"
    public = key.public_key().public_bytes(serialization.Encoding.Raw,
                                           serialization.PublicFormat.Raw)

    def status(signed=name):
        cookie = f"{name}={(public + key.sign(signed.encode())).hex()}"
        return ask(club, "/", headers={"Cookie": cookie}).status

    assert status() == 403
    SocketPlayer(socket_url(club), "Moth", invite=club.code, key=key)
    assert (status(), status("another server's")) == (200, 403)
    club.admin("ban", "Moth")
    assert status() == 403


def test_a_browser_joins_by_the_site_and_keeps_it_after_a_withdrawal(club, page):
    page.open(f"{club.url}/boards")
    assert "By invitation only" in page.script("return document.body.innerText")
    page.open(f"{club.url}/boards?invite={club.code}")
    page.open(f"{club.url}/play")
    wait_for(lambda: "2 joined" in club.admin("invite", "list").stdout, "the browser to join")
    wait_for(lambda: "-pass=" in page.script("return document.cookie"), "its pass")
    club.admin("invite", "withdraw", club.code)
    page.open(f"{club.url}/")
    assert "Zebedee" in page.script("return document.body.innerText")
