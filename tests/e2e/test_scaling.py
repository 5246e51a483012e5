"""docs/scaling.md as it is written: servers on one database behind nginx, upgraded in turn."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest

from game import Display, Game, give_up_heat, jump_in_heat
from nginx import NGINX, example, running_nginx
from programs import BIN, PATIENCE, replay_json, wait_for
from test_browser_play import ask_for_a_code, needs_desktop
from test_shared_rooms import listed, open_room
from uploader import GOODBYE, Uploader, content_of
from vitals import metrics
from web_fixtures import api, ask
from web_socket import SocketPlayer

pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")
# The page's machines become addresses on loopback that only this process uses.
NETWORK = f"127.{100 + os.getpid() // 256 % 100}.{os.getpid() % 256}"
PORT = 24916  # below those that the system hands out


@pytest.fixture
def start_site(start_shared, tmp_path, request):
    def start(server_count, *arguments):
        servers = []
        for number in range(11, 11 + server_count):
            own = f"{NETWORK}.{number}:{PORT}"
            settings = tmp_path / f"{number}.ini"
            settings.write_text(example("ini", "scaling.md").replace("one.example.org:24816", own)
                                .replace("10.0.0.11\n", "127.0.0.1\n"))
            servers.append(start_shared("--config", settings, "--listen", own, "--http", own,
                                        "--metrics", "127.0.0.1:0", *arguments))
        front = f"{NETWORK}.1:{PORT}"
        configuration = (example("nginx", "scaling.md").replace("10.0.0", NETWORK)
                         .replace("listen 80", f"listen {front}").replace(":24816", f":{PORT}"))
        nginx = running_nginx(tmp_path, f"http {{{configuration}}}", (f"{NETWORK}.1", PORT))
        nginx.__enter__()
        request.addfinalizer(lambda: nginx.__exit__(None, None, None))
        return SimpleNamespace(servers=servers, address=servers[0].address, url=f"http://{front}",
                               socket=f"ws://{front}/socket")

    return start


def count_peers(site):
    return [metrics(server)["ghostclimb_peers"] for server in site.servers]


def test_pages_and_browsers_are_spread_over_three_servers(start_site, tmp_path):
    site = start_site(3)
    players = [SocketPlayer(site.socket) for _ in range(3)]
    wait_for(lambda: count_peers(site) == [1, 1, 1], "a player on each")
    assert {player.fingerprint for player in players} == {site.servers[0].key}

    [verdict] = replay_json("submit", "-", "--server", site.address, "--name", "Ann",
                            input="course rush:1\n40 jump\n")
    for _ in site.servers:
        assert api(site, f"/runs/{verdict['run']}")["name"] == "Ann"


def keep_uploading(site, contents, enough):
    """As a game does: a run is sent again, on a new connection, until it has been called stored."""
    stored, player = [], None
    for number in count():
        if enough.is_set():
            return stored
        run_id = None
        while not run_id:
            try:
                if not player or number % len(contents) == 0:
                    player = SocketPlayer(site.socket)
                player.submit(contents[number % len(contents)])
                run_id = player.verdict()[1]
            except ConnectionError:
                player = None
                time.sleep(0.02)
        stored.append(run_id.hex())
        enough.wait(0.02)


def drain_during_a_daily(site, server, pool, folder):
    idle, climber = Uploader(server.address), Uploader(server.address)
    daily = pool.submit(climber.play_daily, folder, 3, "--variant", site.servers.index(server))
    wait_for(lambda: metrics(server)["ghostclimb_live_runs"], "the daily run")
    with subprocess.Popen([BIN / "ghostclimb-server", "admin", "--data", server.data, "drain"],
                          stdout=subprocess.PIPE, text=True) as drain:
        assert "600 s" in drain.stdout.readline()
        assert b"draining" in idle.skip_to(GOODBYE).read()
        with suppress(ConnectionError):  # a slow machine may have let it finish
            health = ask(server, "/healthz")
            assert (health.status, health.body) == (503, b"the server is draining\n")
        for _ in site.servers:
            SocketPlayer(site.socket).socket.close()  # each is welcomed, so by another
        run_id = daily.result(PATIENCE)[1]
        assert drain.communicate(timeout=PATIENCE)[0] == "the server has stopped\n"
    assert server.process.wait(PATIENCE) == 0
    server.stop()
    return run_id


def test_two_servers_are_upgraded_in_turn_under_load_with_no_run_lost(start_site, tmp_path):
    site, enough = start_site(2, "--set", "server.bots=anyone"), Event()
    contents = [content_of(f"course rush:{seed}\n40 jump\n", tmp_path) for seed in range(1, 11)]
    with ThreadPoolExecutor() as pool:
        uploaders = [pool.submit(keep_uploading, site, contents, enough) for _ in range(3)]
        try:
            dailies = []
            for server in site.servers:
                dailies.append(drain_during_a_daily(site, server, pool, tmp_path))
                server.start()
        finally:
            enough.set()
        stored = [run_id for each in uploaders for run_id in each.result(PATIENCE)]

    def export(board):
        lines = site.servers[0].admin("export", board, "--json").stdout.splitlines()
        return {row["run"]: row for row in map(json.loads, lines)}

    ticks = {run_id: row["ticks"] for run_id, row in export("daily").items()}
    assert ticks == dict.fromkeys(dailies, 3 * 60)
    kept = [run_id for seed in range(1, 11) for run_id in export(f"rush:{seed}")]
    assert len(stored) > len(contents) and sorted(kept) == sorted(stored)


@pytest.mark.browser
@needs_desktop
def test_a_browser_and_a_desktop_follow_a_room_to_its_server(page, start_site, tmp_path):
    site = start_site(3)
    _, second, last = site.servers  # the desktop begins on the first
    (other, other_code), (host, code) = open_room(second, "Ada"), open_room(last, "Cy")
    for server in site.servers:
        wait_for(lambda: len(listed(server)) == 2, "the rooms")
    other.close()
    page.before_each_page("""window.sockets = [];
        window.WebSocket = class extends WebSocket { // the first goes to a server without the room
            constructor(url) { super(sockets[0] ? url : `${url}?server=%s`); sockets.push(this); }
        };""" % other_code[:-5])
    page.open(f"{site.url}/play?room={code}", "2 of 8")
    host.close()
    page.wait_for_title("1 of 8")
    with closing(Display()) as display:
        desktop = Game(display, "--server", site.address, "--profile", tmp_path / "profile",
                       "--name", "Bernard")
        try:
            ask_for_a_code(desktop)
            assert count_peers(site) == [1, 0, 1]
            desktop.type(code)
            for player in (page, desktop):
                player.wait_for_title("2 of 8")
                player.press("Return")
            jump_in_heat(page, 1)
            page.script("sockets.at(-1).close()")
            page.wait_to_be_told("Connected to")
            give_up_heat(page, desktop)
            desktop.wait_for_title("1, Bernard 0")
            there = f"{site.socket}?server={code[:-5]}"
            assert page.script("return sockets.slice(1).map(each => each.url)") == [there, there]

            last.stop()
            site.servers.pop()
            wait_for(lambda: sum(count_peers(site)) == 2, "both to be back by the usual address")
        finally:
            desktop.quit()
    assert last.address not in (tmp_path / "profile" / "known_servers").read_text()
