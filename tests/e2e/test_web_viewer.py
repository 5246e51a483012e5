"""A race on the site, as a visitor works it."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from programs import Server
from web_fixtures import api, ask, submit

pytestmark = [pytest.mark.browser,
              pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]

SHOWN_ORDER = """return [...document.querySelectorAll("#runners label")]
    .map((row) => [row.getBoundingClientRect(), row.querySelector("bdi").textContent])
    .sort(([a], [b]) => a.x - b.x || a.y - b.y).map(([, name]) => name)"""
FOLLOWED = "document.querySelector('#runners :checked')?.dataset.name"
BOXES = """return [...document.querySelectorAll(arguments[0])].map((element) => {
    const {top, bottom, height} = element.getBoundingClientRect();
    return {top, bottom, height};
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Ten runs on rush:7. The longest lasts 18 s."""
    folder = tmp_path_factory.mktemp("site")
    server = Server(folder / "data").start()
    for number in range(10):
        submit(server, folder, "rush:7", f"Bot {number}", "--skill", 10,
               "--seconds", 9 + number, "--variant", number)
    server.entries = api(server, "/boards/rush:7")["entries"]
    server.race = f"{server.url}/races/rush:7"
    yield server
    server.stop()


def open_race(page, link):
    page.open("about:blank")
    page.open(link)
    page.wait_until("document.querySelector('#cover').hidden")


def follow(page, entry):
    page.choose(f"#runners input[value='{entry['run']}']")
    page.wait_until(f"{FOLLOWED} === '{entry['name']}'")


def work_the_controls(page, site):
    open_race(page, f"{site.race}#tick=60")
    page.wait_to_read("#clock", "0:01.00 / 0:18.00")
    for button, clock in [("#on", "0:01.01"), ("#back", "0:01.00")]:
        page.choose(button)
        page.wait_to_read("#clock", f"{clock} /")

    for control in ("#on", "#speed", "#timeline", "#runners input", "#moment"):
        page.script("document.querySelector(arguments[0]).focus()", control)
        for key, clock in [("Right", "0:06.00"), ("Left", "0:01.00")]:
            page.press(key)
            page.wait_to_read("#clock", f"{clock} /")
    assert page.script("return document.querySelector('#speed').value") == "1"
    assert page.script(f"return {FOLLOWED}") == site.entries[0]["name"]
    page.press("space")
    page.wait_to_read("#play", "Pause")
    page.press("Right", "Right", "Right", "Right")
    page.wait_to_read("#play", "Again")
    page.wait_to_read("#order", "Final order")
    assert page.script("return document.querySelector('#note').textContent") == ""
    assert page.script(SHOWN_ORDER) == [entry["name"] for entry in site.entries]

    follow(page, site.entries[7])
    page.wait_frames(2)
    page.wait_to_read("#clock", "0:18.00 /")


def test_a_race_is_worked_by_mouse_and_keys_at_either_size(each_engine, site):
    for width, height in [(1024, 700), (360, 700)]:
        each_engine.resize(width, height)
        work_the_controls(each_engine, site)
        assert each_engine.errors() == []


def test_the_runner_and_the_place_survive_links_and_going_back(each_engine, site):
    page, entry = each_engine, site.entries[4]
    open_race(page, f"{site.race}#tick=90&follow={'0' * 32}")
    page.wait_to_read("#note", "no longer in the race")
    follow(page, entry)
    page.choose("#on")

    def is_where_it_was():
        page.wait_to_read("#clock", "0:01.51 /")
        page.wait_until(f"{FOLLOWED} === '{entry['name']}'")
        page.wait_until("document.querySelector('#viewer').dataset.state === 'paused'")

    page.script("document.querySelector('.skip').click()")
    page.wait_until("location.hash === '#main'")
    page.wait_frames(2)
    is_where_it_was()
    page.choose("tbody .watch")
    page.wait_until("location.pathname.startsWith('/runs/')")
    page.driver.back()
    is_where_it_was()
    page.script("""
        Object.defineProperty(navigator, "clipboard", {value: undefined}); // as on plain HTTP
        addEventListener("copy", () => window.copied = document.activeElement.value);""")
    page.choose("#moment")
    assert "tick=91" in page.wait_until("window.copied")
    open_race(page, page.driver.current_url)
    is_where_it_was()


def test_the_viewer_keeps_what_its_page_has_put_in_the_history(page, site):
    """A moderator's page keeps an order's outcome there, over a reload."""
    open_race(page, f"{site.race}#tick=90")
    page.script("history.replaceState({outcome: 'removed'}, '')")
    page.choose("#on")
    page.wait_until("history.state.moment?.tick === 91")
    assert page.script("return history.state.outcome") == "removed"
    page.choose("#moment")
    page.wait_until("location.hash.includes('tick=91')")
    assert page.script("return history.state.outcome") == "removed"


@pytest.mark.parametrize("size", [(360, 700), (740, 360)])
def test_a_phone_shows_the_picture_and_all_ten_runners_at_once(each_engine, site, size):
    page = each_engine
    page.resize(*size, phone=True)
    open_race(page, f"{site.race}#tick=300")
    for is_full in (False, True):
        if is_full:
            page.choose("#full")
            page.wait_until("document.fullscreenElement")
        page.script("document.querySelector('#viewer').scrollIntoView()")
        picture, *runners = page.script(BOXES, "#screen, #runners label")
        height = page.script("return innerHeight")
        assert len(runners) == 10 and all(box["height"] >= 44 for box in runners)
        assert picture["height"] > 200
        assert all(box["top"] > -1 and box["bottom"] <= height for box in [picture, *runners])
        follow(page, site.entries[9 - is_full])
    page.script("return document.exitFullscreen()")


@pytest.fixture
def proxy(site):
    """Passes the site on, but answers paths that have one of `faults` with its status."""
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = ask(site, self.path)
            faults = [status for part, status in server.faults.items() if part in self.path]
            self.send_response(faults[0] if faults else answer.status)
            for name in ("Content-Type", "Content-Encoding"):
                if name in answer.headers:
                    self.send_header(name, answer.headers[name])
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(answer.body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.race = f"http://127.0.0.1:{server.server_port}/races/rush:7"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_failures_are_told_in_plain_words_and_a_removed_run_blocks_no_other(each_engine, site,
                                                                            proxy):
    page, gone = each_engine, site.entries[2]
    proxy.faults = {"viewer.js": 502}
    page.open(proxy.race)
    page.wait_to_read("#reason", "Loading the replay")
    page.script("document.getAnimations().forEach((each) => each.finish())")
    page.wait_to_be_told("a download has failed")

    proxy.faults = {"viewer.wasm": 502}
    page.open(f"{proxy.race}?again")
    page.wait_to_read("#reason", "could not be downloaded. Check your connection")

    proxy.faults = {gone["run"]: 404}
    page.choose("#again")
    page.wait_to_read("#note", f"{gone['name']}'s run has been removed.")
    page.wait_to_read("#check", "all 9 runs")
    assert gone["name"] not in page.script(SHOWN_ORDER)

    proxy.faults = {".content": 404}
    page.open(proxy.race)
    page.wait_to_read("#reason", "has been removed")
