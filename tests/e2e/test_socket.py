"""The WebSocket transport of a real server, through an independent client. test_proxy.py has it
behind nginx."""

import socket
from contextlib import ExitStack
from urllib.error import HTTPError

import pytest

from programs import PATIENCE, replay_json, run
from uploader import (ASK_RUN, DAILY_VERDICT, GHOST, GOODBYE, LIVE_STATUS, PIECE, Uploader,
                      content_of, read_verdict)
from vitals import get, metrics
from web_socket import Socket, SocketClient, SocketPlayer, race_in_one_room, refusal, socket_url

JUMP = "course rush:1\n40 jump\n"
POLICY, TRY_LATER = 1008, 4013
SOCKETS = 'ghostclimb_connections{transport="websocket"}'


def has_ipv6():
    try:
        with socket.create_server(("::1", 0), family=socket.AF_INET6):
            return True
    except OSError:
        return False


def test_a_run_handed_in_over_a_socket_is_on_the_desktops_board(server, tmp_path):
    player = SocketPlayer(socket_url(server), "Webster")
    assert (player.version, player.fingerprint) == (2, server.key)
    player.submit(content_of(JUMP, tmp_path))
    _, run_id = player.verdict()
    (row,) = replay_json("board", "rush:1", "--server", server.address)
    assert (row["name"], row["run"]) == ("Webster", run_id.hex())


def test_a_long_run_goes_up_and_comes_down_whole(server, tmp_path):
    content = content_of("course classic:1\n" + "1 left\n1 right\n" * 100000, tmp_path)
    player = SocketPlayer(socket_url(server))
    player.submit(content)
    player.ask(ASK_RUN, player.verdict()[1])
    pieces = [player.answer(GHOST)[1].read()]
    while (message := player.receive())[0] == PIECE:
        pieces.append(message[4:])
    assert len(pieces) > 20 and content.endswith(b"".join(pieces[1:]))


def test_both_kinds_of_player_race_in_one_room_and_are_counted(start_server):
    server = start_server("--metrics", "127.0.0.1:0")
    players = SocketPlayer(socket_url(server), "Webster"), Uploader(server.address, "Desmond")
    race_in_one_room(*players)
    figures = metrics(server)
    assert figures["ghostclimb_peers"] == figures["ghostclimb_logins_total"] == 2
    assert figures[SOCKETS] == figures['ghostclimb_connections{transport="enet"}'] == 1
    assert get(f"{server.url}/healthz") == "ok\n"


def test_a_live_run_carries_on_over_a_new_socket(server):
    first = SocketPlayer(socket_url(server))
    nonce = first.start_live("classic:1")
    first.send_keys(bytes(6))
    first.skip_to(LIVE_STATUS)
    first.socket.close()
    second = SocketPlayer(socket_url(server), key=first.key)
    second.start_live("classic:1", nonce=nonce, age_ms=100)
    assert second.skip_to(LIVE_STATUS).read(1) == b"\1"  # counting


def test_a_quiet_player_is_pinged_and_a_script_can_ping_too(server):
    player = SocketPlayer(socket_url(server))
    assert player.next_event().opcode.name == "PING"
    player.send(b"")
    assert player.receive() == b""


def test_a_login_signed_for_something_else_is_refused(server):
    client = SocketClient(socket_url(server), label=b"ghostclimb login")
    assert client.receive() is None and client.closed == (POLICY, "The login is not valid.")


def test_shutting_down_delivers_the_last_verdicts(server):
    player = SocketPlayer(socket_url(server))
    rules, seed = player.ask_daily(2**32 - 1)
    player.start_live(f"ascent:{seed}@{rules}", daily=True)
    player.send_keys(bytes([4] * 30))
    player.send(b"")
    while player.receive():
        pass
    server.stop()
    assert read_verdict(player.skip_to(DAILY_VERDICT))
    assert b"closing" in player.skip_to(GOODBYE).read()
    assert player.receive() is None and player.closed[0] == 1000


@pytest.mark.parametrize("origin", ["https://evil.example", "null", "http://127.0.0.1:1",
                                    "http://127.0.0.1.evil.example"])
def test_another_site_gets_no_challenge(server, origin):
    code, reason = refusal(socket_url(server), headers={"Origin": origin})
    assert code == POLICY and "own pages" in reason


def test_its_own_pages_connect_however_a_proxy_names_them(start_server):
    server = start_server("--set", "web.url=https://example.org/climb")
    for headers in ({"Origin": server.url}, {"Origin": "https://example.org"},
                    {"Origin": "https://a.example:8443", "Host": "a.example"},
                    {"Origin": "https://b.example", "X-Forwarded-Host": "b.example"}):
        assert not refusal(socket_url(server), headers=headers)
    assert not refusal(socket_url(server).replace("/socket", "/climb/socket?v=1"))
    with pytest.raises(ConnectionError, match="404"):
        Socket(socket_url(server).replace("/socket", "/other/socket"))


@pytest.mark.parametrize("headers, is_local", [
    ({}, True), ({"Origin": "http://localhost", "Host": "localhost"}, True),
    ({"Origin": "http://rebound.example", "Host": "rebound.example"}, False),
    ({"X-Forwarded-For": "127.0.0.1"}, False), ({"Host": "example.org"}, False),
    ({"X-Forwarded-Host": "example.org"}, False)])
def test_loopbacks_rights_pass_to_no_other_site_or_untrusted_proxy(server, headers, is_local):
    player = SocketPlayer(socket_url(server), headers=headers)
    player.start_live("rush:1")  # as a bot
    assert player.skip_to(LIVE_STATUS).read(1) == bytes([is_local])


def test_a_proxy_that_names_nobody_gives_no_program_loopbacks_rights(start_server):
    server = start_server("--set", "web.url=https://example.org/climb",
                          "--set", "web.trusted_proxies=127.0.0.1")
    for headers, is_local in (({}, False), ({"X-Forwarded-For": "127.0.0.1"}, True)):
        player = SocketPlayer(socket_url(server), headers=headers)
        player.start_live("rush:1")  # as a bot
        assert player.skip_to(LIVE_STATUS).read(1) == bytes([is_local])


def test_a_plain_request_is_told_what_a_proxy_must_pass(server):
    with pytest.raises(HTTPError) as failure:
        get(f"{server.url}/socket")
    assert failure.value.code == 426 and b"Upgrade" in failure.value.read()


def test_the_limits_on_connections_count_both_kinds_together(start_server):
    server = start_server("--set", "limits.loopback=yes", "--set", "address.connections=2",
                          "--set", "limits.connections=3")
    held = [Uploader(server.address), SocketPlayer(socket_url(server))]
    assert refusal(socket_url(server))[1].startswith("The server has had too many connections")
    with pytest.raises(ConnectionRefusedError):
        Uploader(server.address)
    held.append(SocketPlayer(socket_url(server), source="127.0.0.2"))
    assert refusal(socket_url(server), source="127.0.0.3") == (
        TRY_LATER, "The server is full; try again later.")
    with pytest.raises(ConnectionRefusedError):
        Uploader(server.address, source="127.0.0.3")


def test_new_connections_are_rationed_and_another_site_spends_none(start_server):
    server = start_server("--set", "limits.loopback=yes", "--set", "address.handshakes=2")
    for _ in range(5):
        assert refusal(socket_url(server), headers={"Origin": "https://evil.example"})
    Uploader(server.address)
    assert not refusal(socket_url(server))
    for _ in range(2):  # one by the core, and one already by the site
        assert refusal(socket_url(server))[0] == TRY_LATER
    assert not refusal(socket_url(server), source="127.0.0.2")


def test_sockets_that_fill_the_server_give_way_to_a_desktop(start_server):
    server = start_server("--set", "limits.loopback=yes", "--set", "limits.connections=9")
    held = [SocketPlayer(socket_url(server), source="127.0.0.2") for _ in range(9)]
    Uploader(server.address)
    assert held[0].receive() is None


@pytest.mark.parametrize("setting", ["web.connections=4", "address.web_connections=4",
                                     "address.web_requests=1"])
def test_visitors_cannot_keep_a_player_out(start_server, setting):
    server = start_server("--set", "limits.loopback=yes", "--set", setting,
                          "--set", "web.timeout_seconds=3600")
    host, port = server.ready["http"].split(":")
    get(server.url)
    with ExitStack() as stack:
        for _ in range(50):
            visitor = stack.enter_context(socket.create_connection((host, port), PATIENCE))
            visitor.send(b"GET / HTTP/1.1\r\nHost: ")
        assert not refusal(socket_url(server))


def test_players_cannot_take_the_sites_slots_or_files(start_server, tmp_path):
    server = start_server("--set", "web.connections=8",
                          launcher=["sh", "-c", 'ulimit -n 300 && exec "$@"', "sh"])
    assert "limit of 300 open files" in server.log.read_text()
    held = []
    with pytest.raises(ConnectionRefusedError, match="is full"):
        for _ in range(300):
            held.append(SocketPlayer(socket_url(server)))
    assert len(held) > 8
    held[-1].submit(content_of(JUMP, tmp_path))
    assert held[-1].verdict()[1] and "rush:1" in get(f"{server.url}/boards/rush:1")


@pytest.mark.skipif(not has_ipv6(), reason="needs IPv6")
def test_the_site_and_its_socket_listen_on_ipv6(start_server):
    server = start_server("--http", "[::1]:0")
    assert server.ready["http"].startswith("[::1]:") and get(f"{server.url}/healthz") == "ok\n"
    run("ghostclimb-load", "--server", socket_url(server), "--readers", 1, "--seconds", 1)
    assert not refusal(socket_url(server), headers={"Origin": server.url})


def test_an_ipv6_address_needs_its_brackets(tmp_path):
    done = run("ghostclimb-server", "--data", tmp_path, "--http", "::1:80", status=2)
    assert "such as [::]:24816" in done.stderr
