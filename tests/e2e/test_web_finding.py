"""Finding one's way in the site: titles, searches, neighbours and pages."""

import datetime
import re
from urllib.parse import quote

import pytest

from page_checks import FAULTS_ON_A_PHONE, needs_axe, serious_faults
from programs import Server, wait_for
from uploader import Uploader
from web_fixtures import api, ask, submit

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")

TALL = "\ua9c5\ufdfd" * 12
NAMES = ["Mary", "Rob", "Émile", "🐸 Frog", "Wolfeschlegelsteinhausen", TALL, "Old Red Fox"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """NAMES on rush:42, each better than the one before, and Dee on the daily."""
    folder = tmp_path_factory.mktemp("site")
    server = Server(folder / "data").start()
    Uploader(server.address, "Dee").play_daily(folder, 1)
    server.admin("event", "create", "cup", "--course", "rush:42", "--from", "2020-01-01T00:00:00Z",
                 "--until", "2099-01-01T00:00:00Z")
    server.admin("event", "create", "secret", "--course", "rush:9", "--from",
                 "2098-01-01T00:00:00Z", "--until", "2099-01-01T00:00:00Z")
    server.admin("season", "create", "winter", "--from", "2098-01-01T00:00:00Z",
                 "--until", "2098-06-01T00:00:00Z")
    runs = [submit(server, folder, "rush:42", name, "--seconds", 2 + 3 * i, "--skill", 9,
                   "--variant", i) for i, name in enumerate(NAMES)]
    level = submit(server, folder, "level:steps", "Mary")
    server.paths = ["/", "/boards", "/boards/rush:42?limit=2&offset=2", "/boards/rush:42",
                    "/boards/daily", "/boards/daily:2020-01-02", "/races/rush:42#tick=0",
                    f"/runs/{runs[0]['run']}#tick=0", "/players/Mary", f"/players/{quote(TALL)}",
                    "/search?q=r", "/events", "/events/cup", "/boards?course=nothing",
                    "/boards/rush:42?q=r", "/boards/level:steps", f"/runs/{level['run']}#tick=0",
                    "/races/level:cave", "/players/Dee", "/events/week", "/events/winter",
                    "/events/secret"]
    yield server
    server.stop()


def names(rows):
    return {row["name"] for row in rows}


@pytest.mark.parametrize("text, found", [
    ("r", {"Rob", "Old Red Fox"}), ("emile", {"Émile"}), ("ÉMI", {"Émile"}),
    ("Frog", {"🐸 Frog"}), ("🐸", {"🐸 Frog"}), ("red f", {"Old Red Fox"}), ("ary", set()),
    ("Márý", {"Mary"}), ("^", set())])
def test_a_search_finds_the_start_of_any_word_whatever_its_accents(site, text, found):
    assert names(api(site, f"/boards/rush:42?q={quote(text)}")["entries"]) == found
    assert names(api(site, f"/search?q={quote(text)}")["players"]) == found


@pytest.mark.parametrize("path, course", [
    ("/boards/rush:42/", "rush:42"), ("/races/rush:42/", "rush:42"),
    ("/boards?course=The+Cave", "level:cave"), ("/boards?course=cave", "level:cave"),
    ("/boards?course=Rush+42", "rush:42"), ("/boards?course=Daily+2020-01-02", "daily:2020-01-02"),
    ("/boards?course=2020-01-02", "daily:2020-01-02"),
    ("/boards?course=Week+of+2024-01-01", "event:week-2024-01-01:1")])
def test_a_board_is_found_as_people_write_it(site, path, course):
    assert api(site, path)["board"]["course"] == course


def test_a_daily_run_is_listed_once_and_its_tower_goes_by_its_date(site):
    today = api(site, "/boards/daily")
    title = today["board"]["title"]
    assert [row["board"]["title"] for row in api(site, "/players/Dee")["bests"]] == [title]
    assert [row["board"]["title"] for row in api(site, "/")["records"]
            if row["name"] == "Dee"] == [title]
    assert [board["title"] for board in api(site, "/boards")["boards"]
            if board["mode"] == today["board"]["mode"]] == [title]
    tower = api(site, f"/boards/{today['series']['all_runs']}")["board"]
    assert tower["title"] == f"{title}, all runs"


def test_a_tower_goes_by_its_word_once_that_has_been_used(server, tmp_path):
    assert api(server, "/boards/rush:Banana")["board"]["title"] == "Rush “banana”"
    submit(server, tmp_path, "rush:banana", "Ada", "--seconds", 2)
    api(server, "/boards/rush:BANANA")
    wait_for(lambda: api(server, "/")["records"][0]["board"]["title"] == "Rush “banana”", "a word")


def test_a_ban_passes_the_record_on_and_records_have_ranks(server, tmp_path):
    submit(server, tmp_path, "rush:7", "Cheat", "--seconds", 9)
    submit(server, tmp_path, "rush:7", "Ada", "--seconds", 2, "--variant", 1)
    for holder in ("Cheat", "Ada"):
        assert [(row["name"], row["rank"]) for row in api(server, "/")["records"]] == [(holder, 1)]
        server.admin("ban", holder)
    assert b"No records yet" in ask(server, "/").body


def test_progress_says_when_it_leaves_out_earlier_bests(start_server, tmp_path):
    server = start_server("--set", "peer.submissions=0")
    for seconds in range(1, 32):
        assert b"last 30" not in ask(server, "/players/Ada").body
        submit(server, tmp_path, "classic:7", "Ada", "--seconds", 4 * seconds, "--skill", 10)
    assert b"last 30" in ask(server, "/players/Ada").body
    assert len(api(server, "/players/Ada")["progress"]["entries"]) == 30


def test_pages_are_numbered_around_this_one(site):
    pages = api(site, "/boards/rush:42?limit=1&offset=4")["pages"]
    assert [(page["number"], page["offset"]) for page in pages] == [
        (1, 0), (4, 3), (5, 4), (6, 5), (7, 6)]
    assert [page["number"] for page in pages if page["current"]] == [5]
    assert [page["number"] for page in pages if page["after_gap"]] == [4]


def search(page, selector, text):
    page.choose(selector)
    page.press(*text, "Return")


def find_a_way(page, site):
    page.open(f"{site.url}/boards?course=nothing")
    search(page, "input[name=q]", "emile")
    page.wait_to_read(".cards", "Émile")
    page.choose(".cards a")
    page.wait_to_read("h1", "Émile")
    page.choose("td.place a")
    page.wait_to_read("#sought", "Émile")
    search(page, "input[name=q]", "frog")
    page.wait_until("location.search.includes('frog') && document.querySelector('td.place a')")
    page.choose("td.place a")
    page.wait_to_read("#sought", "Frog")

    page.open(f"{site.url}/boards/rush:42?limit=2")
    assert page.script("return document.querySelectorAll('.pager').length") == 2
    page.choose(".pager a:nth-of-type(2)")
    page.wait_to_read("tbody .rank", "3")

    page.open(f"{site.url}/boards/daily")
    day = datetime.date.fromisoformat(page.wait_to_read("h1", "Daily").split()[1])
    page.open(f"{site.url}/boards/daily:{day - datetime.timedelta(1)}")
    page.wait_to_read(".series", "This daily has closed")
    page.choose("a[rel=next]")
    page.wait_to_read("h1", f"Daily {day}")
    page.open(f"{site.url}/boards/event:week:1")
    assert re.search(r"Week of [\d-]+\s+The week's.*Ends in \d", page.wait_to_read("main", "Ends"))


def open_whole(page, link):
    page.open(link)
    page.wait_until("document.readyState === 'complete'")


@pytest.mark.browser
def test_a_visitor_finds_their_way_at_either_size(each_engine, site):
    for size in [(1024, 700), (360, 700)]:
        each_engine.resize(*size)
        find_a_way(each_engine, site)


@pytest.mark.browser
def test_every_page_suits_a_phone_with_the_sites_font_and_without(each_engine, site):
    page = each_engine
    page.resize(360, 700, phone=True)
    for path in site.paths:
        open_whole(page, site.url + path)
        assert page.script(FAULTS_ON_A_PHONE) == [], path
        page.script("document.body.style.fontFamily = 'DejaVu Sans, sans-serif'")
        assert page.script(FAULTS_ON_A_PHONE) == [], f"{path}, in another font"


@pytest.mark.browser
@needs_axe
@pytest.mark.parametrize("width", [360, 1024])
def test_axe_finds_no_serious_fault_on_any_page(page, site, width):
    page.resize(width, 700, phone=width < 500)
    found = {}
    for path in [*site.paths, "/play", "/moderate"]:
        open_whole(page, site.url + path)
        page.wait_until("document.querySelector('#cover')?.hidden ?? true")
        found[path] = serious_faults(page)
    assert {path: faults for path, faults in found.items() if faults} == {}


@pytest.mark.browser
@needs_axe
def test_a_private_servers_door_suits_a_phone_and_axe(page, start_server):
    page.resize(360, 700, phone=True)
    open_whole(page, start_server("--set", "server.access=invite").url)
    page.wait_to_read("h1", "By invitation only")
    assert page.script(FAULTS_ON_A_PHONE) == serious_faults(page) == []
