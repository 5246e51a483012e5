"""Hosting for friends: the link, its QR code, and who can reach the site.

Whatever listens on every address does so in a network namespace of the test's own."""

import os
import pty
import re
import select
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from PIL import Image

from game import Display, Game
from programs import BIN, PATIENCE, ROOT, call, wait_for
from web_fixtures import api, submit

OWN_IP = "192.0.2.1"
LINK = f"http://{OWN_IP}:24816/play"
SET_UP = f"""ip link set lo up && ip link add near type veth peer name far &&
ip address add {OWN_IP}/24 dev near && ip link set far up && ip link set near up &&
until ip link show near | grep -q 'state UP'; do sleep 0.05; done && echo up && read _"""
FETCH = "import sys, http.client as h; c = h.HTTPConnection(sys.argv[1]); " \
        "c.request('GET', '/play'); print(c.getresponse().status)"
GREET = "import sys, web_socket as w; c = w.SocketClient(f'ws://{sys.argv[1]}/socket'); " \
        "c.send(bytes([0, 1, 0, 0, 0, 0])); print(c.receive().hex())"
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
COLOURS = {"38;5;16;48;5;231": (BLACK, WHITE), "38;5;231;48;5;16": (WHITE, BLACK)}
THEMES = {"dark": ((200, 200, 200), (30, 30, 30)), "light": ((60, 60, 60), (250, 245, 225))}

needs_the_game = pytest.mark.skipif(not (BIN / "ghostclimb").exists(), reason="built without it")


@pytest.fixture
def inside():
    """What to put before a command, to run it on a machine whose one address is OWN_IP."""
    if subprocess.run(["unshare", "--map-root-user", "--net", "true"]).returncode != 0:
        pytest.skip("this system gives out no network namespaces")
    with subprocess.Popen(["unshare", "--map-root-user", "--net", "sh", "-c", SET_UP], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env={"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}) as holder:
        assert holder.stdout.readline() == "up\n"
        yield ["nsenter", f"--target={holder.pid}", "--user", "--net", "--preserve-credentials"]


class Terminal:
    def __init__(self):
        self.ours, self.theirs = pty.openpty()

    def read_until(self, pattern):
        shown = b""
        while not re.search(pattern, text := shown.decode(errors="ignore"), re.S):
            assert select.select([self.ours], [], [], PATIENCE)[0], text
            shown += os.read(self.ours, 1 << 16)
        return text

    def close(self):
        os.close(self.ours)
        os.close(self.theirs)


@pytest.fixture
def terminal():
    with closing(Terminal()) as opened:
        yield opened


@pytest.fixture
def host(inside, terminal, tmp_path):
    """Starts `ghostclimb-server --host`, and returns what it shows."""
    with ExitStack() as stack:
        def start(*arguments):
            command = [*inside, BIN / "ghostclimb-server", "--host", "--data", tmp_path / "data"]
            server = stack.enter_context(subprocess.Popen(
                [*command, *arguments], stdout=terminal.theirs, stderr=terminal.theirs))
            stack.callback(server.terminate)
            return terminal.read_until("Ctrl")

        yield start


def paint(text, theme):
    """As a terminal with these colours of ink and paper would, but for the letters."""
    lines = text.splitlines()
    picture = Image.new("RGB", (120, 2 * len(lines)), theme[1])
    ink, paper = theme
    for y, line in enumerate(lines):
        x = 0
        for code, letter in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not letter:
                ink, paper = COLOURS.get(code, theme)
            elif x < picture.width:
                picture.putpixel((x, 2 * y), ink if letter in "▀█" else paper)
                picture.putpixel((x, 2 * y + 1), ink if letter in "▄█" else paper)
                x += 1
    return picture.resize((picture.width * 6, picture.height * 6), Image.NEAREST)


def scan(picture, folder):
    picture.save(folder / "code.png")
    return subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", folder / "code.png"],
                          capture_output=True, text=True, timeout=PATIENCE).stdout.strip()


def python(inside, script, address):
    return call(*inside, sys.executable, "-c", script, address, cwd=ROOT / "tests/e2e").strip()


def site_in_welcome(url="", host="", port=b"\0"):
    site = bytes([len(url)]) + url.encode() + bytes([len(host)]) + host.encode() + port
    return site.hex() + "f0c101" + 4 * "00"  # UDP port 24816, and the rest is empty


def test_the_server_prints_a_link_that_works_and_scans_on_any_terminal(host, inside, tmp_path):
    shown = host()
    assert LINK in shown and "forward UDP port 24816 and TCP port 24816" in shown
    for theme in THEMES.values():
        assert scan(paint(shown, theme), tmp_path) == LINK
    assert python(inside, FETCH, f"{OWN_IP}:24816") == "200"

    port = bytes([0xf0, 0xc1, 0x01])
    assert python(inside, GREET, f"{OWN_IP}:24816").endswith(site_in_welcome(port=port))
    assert python(inside, GREET, "127.0.0.1:24816").endswith(site_in_welcome("", OWN_IP, port))


def test_behind_a_proxy_links_start_with_the_operators_url(host, inside, tmp_path):
    url = "https://example.org/climb"
    shown = host("--http", "127.0.0.1:8080", "--set", f"web.url={url}")
    assert scan(paint(shown, THEMES["dark"]), tmp_path) == f"{url}/play"
    assert python(inside, GREET, "127.0.0.1:8080").endswith(site_in_welcome(url))


def test_a_log_gets_the_code_without_colours(inside, tmp_path):
    command = [*inside, BIN / "ghostclimb-server", "--host", "--data", tmp_path / "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          encoding="utf-8") as server:
        server.stdout.readline()
        server.terminate()
        log = server.communicate(timeout=PATIENCE)[1]
    assert "\x1b" not in log and scan(paint(log, THEMES["dark"]), tmp_path) == LINK


@pytest.mark.parametrize("site", ["off", "127.0.0.1:8080"])
def test_a_site_that_others_cannot_reach_gets_no_link(host, site):
    shown = host("--http", site)
    assert "no link for browsers, as web.listen" in shown and "/play" not in shown


def test_a_visitor_races_a_run_from_its_page_and_copies_a_link_to_their_own(page, start_server,
                                                                            tmp_path):
    server = start_server("--set", "web.url=https://example.org/climb")
    rival = submit(server, tmp_path, "classic:42", "Ada", "--seconds", 3)
    page.open(f"{server.url}/climb/runs/{rival['run']}")
    page.driver.find_element("link text", "Race this ghost").click()
    page.wait_to_be_told("Beat Ada's")
    page.devtools("Browser.grantPermissions", origin=server.url,
                  permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
    page.jump_and_fall()
    page.wait_for_title("rank")
    (own,) = [row for row in api(server, "/boards/classic:42")["entries"] if row["name"] != "Ada"]

    def copied():  # the results take no keys in their first moment
        page.press("c")
        return page.script("return navigator.clipboard.readText()")

    link = f"https://example.org/climb/play?ghost={own['run']}"
    page.wait_for(lambda: copied() == link, "the link")


@needs_the_game
def test_the_game_opens_its_ports_only_to_host_and_shows_the_code(inside, terminal, tmp_path):
    def listening():
        return {line.split()[4] for line in call(*inside, "ss", "-Hlntu").splitlines()}

    with closing(Display()) as display, ExitStack() as stack:
        solo = Game(display, "--profile", tmp_path / "profile", launcher=inside)
        stack.callback(solo.quit)
        wait_for((tmp_path / "profile/solo.address").exists, "the solo server")
        assert {address.split(":")[0] for address in listening()} == {"127.0.0.1"}
        solo.quit()

        game = Game(display, "--profile", tmp_path / "profile", "--host", launcher=inside,
                    stderr=terminal.theirs)
        stack.callback(game.quit)
        shown = terminal.read_until(r"▄.*\n\r?\n")
        assert LINK in shown and scan(paint(shown, THEMES["light"]), tmp_path) == LINK
        assert wait_for(lambda: scan(game.screenshot(), tmp_path), "the code") == LINK
        assert python(inside, FETCH, f"{OWN_IP}:24816") == "200"
