"""From a link to a stored run, in each browser and on each kind of address.

Firefox needs firefox-esr, and geckodriver, which Debian lacks and conda-forge has. With both on the
PATH: GHOSTCLIMB_FIREFOX=1 pytest test_browser_play.py -k firefox"""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from browser import firefox_page, keys_of, save_replay
from game import Display, Game, give_up_heat, jump_in_heat
from nginx import NGINX, behind_nginx
from programs import BIN, call, replay_json
from test_game import DAILY, LADDER
from web_fixtures import api, submit

OWN_NETWORK = ["unshare", "--map-root-user", "--net"]
HOME_ADDRESS = "192.168.77.2"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")  # of its own calls


@pytest.fixture
def firefox():
    if "GHOSTCLIMB_FIREFOX" not in os.environ:
        pytest.skip("set GHOSTCLIMB_FIREFOX=1")
    with firefox_page() as page:
        yield page


def metres(height):
    return f"{height // 100}.{height % 100:02} m"


def play_by_touch(page, way):
    """A tap on Jump. Then two fingers hold it, and one of them slides to Left or Right.
    Returns the keys that the run must then have."""
    page.find("to start")
    width, height = page.script("return [innerWidth, innerHeight]")
    page.tap(width // 2, 4)  # so a screen that has a mouse too shows its buttons
    page.find("Pause")
    page.wait_frames(5)  # or the two taps could fall in neighbouring ticks, as one press
    jump, run = ((x, height - 80) for x in (width - 40, {"left": 30, "right": 125}[way]))
    page.tap(*jump)
    page.wait_to_rise()
    for finger in (0, 1):
        page.wait_frames(5)
        page.touch("down", finger, jump[0] - 30 * finger, jump[1])
    page.wait_frames(5)
    page.touch("move", 1, *run)
    page.wait_for_title("Results")
    page.touch("up", 1, *run)
    page.touch("up", 0, *jump)
    return [{"jump"}, set(), {"jump"}, set(), {"jump"}, {"jump", way}]


def assert_all_agree(page, server, course):
    """The results on the screen, the file that the game saves, and the database's last row."""
    shown = re.search(r"(\d+\.\d\d m), rank", page.wait_for_title("rank"))[1]
    page.find("HEIGHT")
    _, x, y = page.lines_with(shown)[0]
    page.wait_to_see(shown, (x - 52, y - 17, x + 52, y + 17))
    path = save_replay(page)
    (run,) = replay_json("verify", path)
    assert run["height"] > 0 and (metres(run["height"]), run["course"]) == (shown, course)
    with closing(sqlite3.connect(server.data / "ghostclimb.db")) as database:
        row = database.execute("SELECT height_px, ticks FROM runs ORDER BY id DESC").fetchone()
    assert row == (run["height"], run["ticks"])
    assert page.errors() == []
    return path


@pytest.mark.browser
@pytest.mark.parametrize("engine", ["page", "webkit", "firefox"],
                         ids=["chromium", "webkit", "firefox"])
def test_keys_and_fingers_lead_from_a_link_to_a_verified_run(engine, request, server, tmp_path):
    page = request.getfixturevalue(engine)
    rival = submit(server, tmp_path, "classic:42", "Adelaide", "--seconds", 5)["run"]
    page.open(f"{server.url}/play?ghost={rival}", "Play")
    page.find("Adelaide")
    page.jump_and_fall()
    assert_all_agree(page, server, "classic:42").unlink()

    if engine == "page":
        page.resize(360, 740, phone=True)
    page.open(f"{server.url}/play?course=classic:7", "Play")
    held = play_by_touch(page, "right")
    assert keys_of(assert_all_agree(page, server, "classic:7")) == held
    names = [{row["name"] for row in api(server, f"/boards/classic:{seed}")["entries"]}
             for seed in (42, 7)]
    assert names[0] == names[1] | {"Adelaide"} and len(names[0]) == 2


def create_room(page, link):
    """Returns the player's name and the room's code. A generated name may defeat the OCR."""
    name = "adelaide"
    page.open(link)
    page.find("min left")
    for entry in ("Settings", "Name"):
        page.click(entry)
    page.wait_for_title("Typing")
    page.press(*name, "Return")
    page.wait_for_title("Settings")
    page.press("Escape")
    for entry in ("Race friends", "Create a room…", "Type a seed"):
        page.click(entry)
    page.wait_for_title("Type a seed")
    page.press(*"classic:42", "Return")
    return name, re.match(r"Room: (\w+)", page.wait_for_title("Room"))[1]


def ask_for_a_code(desktop):
    desktop.wait_to_see("min left", DAILY)
    desktop.press(*["Down"] * 5, "Return")
    desktop.wait_for_title("Race friends")
    desktop.press("Down", "Return")
    desktop.wait_for_title("Join a room")


def race_a_desktop(page, server, link, profile):
    name, code = create_room(page, link)
    with closing(Display()) as display:
        desktop = Game(display, "--server", server.address, "--profile", profile,
                       "--name", "Bernard")
        try:
            ask_for_a_code(desktop)
            desktop.type(code)
            for player in (page, desktop):
                player.wait_for_title("2 of 8")
                player.press("Return")
            page.wait_for_title("Play")
            page.find("Bernard")
            desktop.wait_to_see(name, LADDER)
            jump_in_heat(page, 1)
            give_up_heat(page, desktop)
            page.wait_for_title(f"{name} 1, Bernard 0")
            height = page.wait_until(r"watched.words.find(([text]) => /\d m$/.test(text))")[0]
        finally:
            desktop.quit()
    board = api(server, "/boards/classic:42")["entries"]
    assert board[0]["name"] == name
    assert height == metres(board[0]["height"])


needs_desktop = pytest.mark.skipif(not (BIN / "ghostclimb").exists(), reason="needs the game")


@needs_desktop
def test_a_browser_and_a_desktop_race_in_one_room(page, server, tmp_path):
    """Not marked, so that the sanitizers see the server with a real browser on it."""
    race_a_desktop(page, server, f"{server.url}/play", tmp_path / "profile")


@pytest.mark.browser
@needs_desktop
def test_a_browser_and_a_desktop_see_the_same_match(page, server, tmp_path):
    page.before_each_page("""window.WebSocket = class extends WebSocket {
        constructor(...all) { super(...all); window.lastSocket = this; } };""")
    name, code = create_room(page, f"{server.url}/play")

    def end_heat(givers, screen, score):
        give_up_heat(*givers)
        for player in (page, desktop):
            assert screen in player.wait_for_title(score)

    with closing(Display()) as display:
        desktop = Game(display, "--server", server.address, "--profile", tmp_path / "profile",
                       "--name", "Bernard")
        try:
            ask_for_a_code(desktop)
            page.click("Start now")
            jump_in_heat(page, 1)
            desktop.type(code)  # late
            page.hold("d", until="on the ground")  # a fall, and the next attempt
            desktop.wait_for_title("heat 1")
            end_heat([page, desktop], "Room", f"{name} 1, Bernard 0")

            jump_in_heat(desktop, 2)  # while the browser idles
            end_heat([desktop], "Room", f"{name} 1, Bernard 1")

            jump_in_heat(page, 3)
            page.script("window.dropped = lastSocket; dropped.close()")
            page.wait_until("lastSocket !== dropped && lastSocket.readyState === WebSocket.OPEN")
            page.wait_to_be_told("Connected to")
            end_heat([page, desktop], "Room", f"{name} 2, Bernard 1")

            jump_in_heat(page, 4)
            end_heat([page, desktop], "Podium", f"{name} 3, Bernard 1")
            page.find("You win!")
        finally:
            desktop.quit()


@pytest.mark.browser
@needs_desktop
@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_they_race_behind_nginx_with_tls_and_a_prefix(page, start_server, tmp_path):
    with behind_nginx(start_server, tmp_path, tls=True) as (server, port):
        race_a_desktop(page, server, f"https://127.0.0.1:{port}/climb/play", tmp_path / "profile")


@pytest.mark.browser
def test_a_phone_plays_over_plain_http_on_a_home_network(request, start_server):
    """Runs itself again, in a network of its own."""
    if "GHOSTCLIMB_OWN_NETWORK" not in os.environ:
        if subprocess.run([*OWN_NETWORK, "true"]).returncode != 0:
            pytest.skip("needs network namespaces")
        network = ("ip link add near type veth peer name far; "
                   f"ip address add {HOME_ADDRESS}/24 dev near; "
                   'for link in lo near far; do ip link set $link up; done; exec "$@"')
        said = call(*OWN_NETWORK, "sh", "-ec", network, "sh", sys.executable, "-m", "pytest", "-q",
                    "--basetemp", request.getfixturevalue("tmp_path") / "inside",
                    f"{__file__}::{request.node.name}",
                    env={**os.environ, "GHOSTCLIMB_OWN_NETWORK": "1",
                         "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin"})
        assert "1 passed" in said
        return
    server = start_server("--http", f"{HOME_ADDRESS}:0")
    page = request.getfixturevalue("page")
    page.resize(740, 360, phone=True)
    page.open(f"{server.url}/play?course=classic:42", "Play")
    assert page.script("return [location.hostname, isSecureContext]") == [HOME_ADDRESS, False]
    held = play_by_touch(page, "left")
    assert keys_of(assert_all_agree(page, server, "classic:42")) == held
