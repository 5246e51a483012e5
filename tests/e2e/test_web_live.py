"""The home page as it follows play, and the previews of shared links."""

import html
import io
import re
import subprocess

import pytest
from PIL import Image

from page_checks import FAULTS_ON_A_PHONE
from programs import BIN, PATIENCE, wait_for
from uploader import ROOM, ROOM_ACTION, read_blob
from web_fixtures import MARKUP, api, ask, submit
from web_socket import SocketPlayer, socket_url
from wire import text

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")

CREATE_ROOM, SET_LISTED = 0, 9
PICTURE = "return document.getElementById('screen').toDataURL()"
SIZES = pytest.mark.parametrize("size", [(1000, 700, False), (360, 740, True)],
                                ids=["desktop", "phone"])


def make_room(server, name, listed):
    host = SocketPlayer(socket_url(server), name)
    host.ask(ROOM_ACTION, bytes([CREATE_ROOM]) + text("classic:1") + b"\0")
    code = read_blob(host.skip_to(ROOM)).decode()
    host.ask(ROOM_ACTION, bytes([SET_LISTED]) + text("") + bytes([listed]))
    host.skip_to(ROOM)
    host.stay()
    return code


def preview_of(server, path):
    page = ask(server, path).body.decode()
    tags = re.findall(r'<meta property="og:(\w+)" content="(.*?)">', page)
    return {name: html.unescape(content) for name, content in tags}


@SIZES
def test_the_home_page_plays_a_bots_run_and_copies_the_address(each_engine, server, size):
    page = each_engine
    page.resize(*size)
    page.open(server.url)
    assert page.script("return document.querySelector('main a').textContent") == "Play now"
    page.wait_to_read("#shown", "A bot's climb")
    page.middle_of("#screen")
    page.wait_to_rise()
    assert page.script("return document.documentElement.scrollWidth <= innerWidth")

    page.script("""
        Object.defineProperty(navigator, "clipboard", {value: undefined}); // as on plain HTTP
        addEventListener("copy", () => window.copied = document.activeElement.value);""")
    page.choose("[data-copy]")
    assert page.wait_until("window.copied") == api(server, "/")["join"]
    assert page.errors() == []


def test_the_home_page_links_to_the_download_that_its_operator_names(start_server):
    server = start_server("--set", "web.download_url=https://example.org/game")
    assert b'href="https://example.org/game">Download the game' in ask(server, "/").body


def test_a_run_from_the_boards_is_shown_still_under_reduced_motion(page, server, tmp_path):
    run = submit(server, tmp_path, "rush:42", "Ada", "--seconds", 12, "--skill", 9)["run"]
    assert api(server, "/")["showcase"]["run"] == run
    page.devtools("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-reduced-motion", "value": "reduce"}])
    page.open(server.url)
    page.wait_to_read("#shown", "A bot's run for Ada")
    page.wait_to_rise()
    still = page.script(PICTURE)
    page.wait_frames(5)
    assert page.script(PICTURE) == still
    page.choose("#pause")
    page.wait_for(lambda: page.script(PICTURE) != still, "the picture to move")


@SIZES
def test_a_climber_appears_by_itself_and_can_be_watched(each_engine, server, size):
    page = each_engine
    page.resize(*size)
    page.open(server.url)
    page.wait_to_read("#live", "quiet")
    page.choose("#pause")
    command = [BIN / "ghostclimb-load", "--server", server.address, "--live", "1", "--course",
               "rush:7", "--seconds", str(3 * PATIENCE)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as load:
        try:
            name = page.wait_until("document.querySelector('#live bdi')?.textContent")
            page.open(page.script("return document.querySelector('#live .watch').href"), "Watching")
            page.wait_to_be_told(name)
        finally:
            load.kill()


def test_only_a_listed_room_is_shown_and_its_link_takes_no_seat(each_engine, server):
    page = each_engine
    hidden, listed = make_room(server, "Hal", False), make_room(server, "Liz", True)
    [room] = wait_for(lambda: api(server, "/live")["rooms"], "a room")
    assert (room["code"], room["host"], room["racers"]) == (listed, "Liz", 1)
    for path in ("/", "/live"):
        assert not re.search(rf"\b{hidden}\b", ask(server, path).body.decode())
    assert ask(server, "/live").headers["Connection"] == "close"

    page.resize(360, 700, phone=True)
    page.open(server.url)
    page.wait_until("document.readyState === 'complete'")
    assert page.script(FAULTS_ON_A_PHONE) == []
    page.resize(800, 600)
    link = page.script("return document.querySelector('#live .watch').href")
    page.open(link, f"Room: {listed}")
    live = wait_for(lambda: (now := api(server, "/live"))["online"] == 3 and now, "the watcher")
    assert live["rooms"] == [room]
    page.find("1 watching")


def test_a_countdown_runs_and_its_end_brings_the_page_up_to_date(each_engine, server):
    def create(name):
        server.admin("event", "create", name, "--course", "rush:42", "--from",
                     "2098-01-01T00:00:00Z", "--until", "2099-01-01T00:00:00Z")

    page = each_engine
    create("cup")
    page.open(f"{server.url}/events")
    days = int(re.search(r"Starts in (\d+) d", page.wait_to_read("main", "Starts in"))[1])
    skip = "const now = Date.now; Date.now = () => now() + arguments[0] * 864e5"
    page.script(f"Math.random = () => 0; {skip}", 2)
    page.wait_to_read("main", f"Starts in {days - 2} d")
    create("shield")
    page.script(skip, days)
    page.wait_to_read("main", "shield")


def test_a_shared_link_has_its_runs_own_picture_and_result(server, tmp_path):
    pictures = set()
    for name, course in ((MARKUP, "ascent:42"), ("Bo", "level:cave")):
        run = submit(server, tmp_path, course, name, "--skill", 9,
                     *["--seconds", 8] * (name == MARKUP))["run"]
        path = f"/runs/{run}.png"
        own, race = (preview_of(server, link) for link in (f"/runs/{run}", f"/play?ghost={run}"))
        assert own["image"] == race["image"] == server.url + path
        result = re.fullmatch(rf"{re.escape(name)}: (\d.* on .*)", own["title"])[1]
        assert race["title"] == f"Race {name}'s {result}"
        png = ask(server, path)
        assert png.headers["Content-Type"] == "image/png"
        picture = Image.open(io.BytesIO(png.body))
        assert picture.size == (1146, 600) and len(picture.getcolors(1 << 20)) > 20
        pictures.add(png.body)
    assert len(pictures) == 2

    assert b'<meta id="ghost"' in ask(server, f"/play?ghost={run}").body
    server.admin("ban", "Bo")
    assert ask(server, path).status == 404
    assert b'<meta id="ghost"' not in ask(server, f"/play?ghost={run}").body
    assert preview_of(server, f"/play?ghost={run}") == preview_of(server, "/play")


def test_each_server_of_a_database_shows_all_climbers_with_a_link_to_theirs(start_shared):
    here, there = start_shared(), start_shared()
    climber = SocketPlayer(socket_url(there), "Ada")
    climber.start_live("classic:7")

    def climbing():
        climber.send_keys(bytes(3))
        return (live := api(here, "/live"))["climbers"] and live

    live = wait_for(climbing, "the other server's climber")
    assert (live["online"], live["live_runs"], live["climbers"][0]["name"]) == (1, 1, "Ada")
    prefix = live["climbers"][0]["on_server"]
    assert prefix == api(there, "/live")["climbers"][0]["on_server"]
    assert f"watch=Ada&amp;server={prefix}" in ask(here, "/live").body.decode()
    climber.socket.close()
