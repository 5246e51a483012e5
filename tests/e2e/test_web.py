"""The site and its API over plain HTTP."""

import datetime
import html
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import quote, urljoin, urlsplit

import pytest

from programs import BIN, PATIENCE, ROOT, Server, replay_json, run, wait_for
from uploader import Uploader
from web_fixtures import MARKUP, api, ask, submit

NAMES = ["Ada", "Adam", "Grace", MARKUP]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Four players on rush:7, each better than the one before. No test changes it."""
    folder = tmp_path_factory.mktemp("site")
    server = Server(folder / "data", "--metrics", "127.0.0.1:0", "--set", "server.name=<i>Club",
                    "--set", "web.url=https://example.org/games/climb/").start()
    server.runs = [submit(server, folder, "rush:7", name, "--seconds", 3 + 4 * i, "--variant", i)
                   for i, name in enumerate(NAMES)]
    yield server
    server.stop()


def links(page):
    return [html.unescape(link) for link in re.findall(r'(?:href|src|action)="([^"]*)"', page)]


def connect(server):
    address = urlsplit(server.url)
    return socket.create_connection((address.hostname, address.port), timeout=PATIENCE)


def has_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True


def test_the_api_gives_the_rows_that_the_game_gets(site, tmp_path):
    rows = replay_json("board", "rush:7", "--server", site.address, "--profile", tmp_path)
    board = api(site, "/boards/rush:7")
    assert board["total"] == len(rows) == len(NAMES)
    assert [{key: entry[key] for key in row} for entry, row in zip(board["entries"], rows)] == rows


def test_pages_follow_each_other_to_the_end(site):
    first = api(site, "/boards/rush:7?limit=3")
    assert (first["previous"], first["next"], first["last"]) == (None, {"offset": 3}, {"offset": 3})
    last = api(site, "/boards/rush:7?limit=3&offset=3")
    assert [entry["rank"] for entry in last["entries"]] == [4]
    assert (last["previous"], last["next"]) == ({"offset": 0}, None)
    assert api(site, "/boards/rush:7?offset=2147483647")["entries"] == []


def test_a_search_finds_names_by_their_start_with_their_true_ranks(site):
    found = api(site, "/boards/rush:7?q=+aDA&utm_source")["entries"]
    assert [(entry["rank"], entry["name"]) for entry in found] == [(3, "Adam"), (4, "Ada")]


def test_a_downloaded_ghost_verifies_with_the_result_on_its_page(site, tmp_path):
    run_id = site.runs[0]["run"]
    response = ask(site, f"/runs/{run_id}.ghost")
    assert response.headers["Content-Disposition"] == f'attachment; filename="{run_id}.ghost"'
    (tmp_path / "got.ghost").write_bytes(response.body)
    [result] = replay_json("verify", tmp_path / "got.ghost")
    page = api(site, f"/runs/{run_id}")
    for key in ("course", "ticks", "height", "score", "end", "hash"):
        assert page[key] == result[key]
    assert page["heights"][0] == [0, 0] and page["heights"][-1][0] == result["ticks"]


@pytest.mark.parametrize("path, status, words", [
    ("/nowhere", 404, "no such page"),
    ("/boards/hike:1", 404, "not a course"),
    ("/boards/rush:1@99", 404, "rules version 99"),
    ("/boards/level:nowhere", 404, "no board"),
    ("/boards/level:" + quote(f"{ROOT}/common/levels/maps/cave.tmj"), 404, "not by its file"),
    ("/players/Nobody", 404, "no such player"),
    ("/runs/12", 404, "32 hex digits"),
    ("/runs/" + "0" * 32, 404, "no such run"),
    ("/boards/rush:7?limit=0", 400, "limit"),
    ("/boards/rush:7?limit=1001", 400, "1000"),
    ("/boards/rush:7?offset=-1", 400, "offset"),
    ("/players/%ff", 400, "UTF-8"),
    ("/players/Ada%00", 400, "UTF-8"),
    ("/boards/rush:7?q=" + "a" * 5000, 414, "4096"),
], ids=lambda value: str(value)[:24])
def test_a_bad_request_gets_its_status_and_the_cause(site, path, status, words):
    assert words in api(site, path, status)["message"]
    page = ask(site, path)
    assert page.status == status and words in page.body.decode()
    assert page.headers["Cache-Control"] == "no-store"


def test_it_only_reads(site):
    assert ask(site, "/api/boards/rush:7", "POST").status == 405
    assert ask(site, "/", "DELETE").headers["Allow"] == "GET, HEAD, OPTIONS"
    assert ask(site, "/", "HEAD").status == 200
    assert "GET" in ask(site, "/api/", "OPTIONS").headers["Access-Control-Allow-Methods"]


def test_a_day_that_has_not_opened_gives_nothing_away(site):
    later = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(days=2)
    for kind in ("boards", "races"):
        assert "not opened" in api(site, f"/{kind}/daily:{later:%Y-%m-%d}", 404)["message"]
    assert api(site, "/boards/daily")["board"]["closes_in"] <= 24 * 60 * 60


@pytest.mark.parametrize("root", ["/", "/games/climb/"])
def test_every_link_leads_somewhere_inside_the_site_and_no_text_becomes_markup(site, root):
    seen, waiting = {root}, [root]
    while waiting:
        path = waiting.pop()
        response = ask(site, path)
        assert response.status == 200, path
        if response.headers["Content-Type"].startswith("text/html"):
            page = response.body.decode()
            assert "<img src=x" not in page and "<i>" not in page and "127.0.0.1" not in page
            assert "unsafe-inline" not in response.headers["Content-Security-Policy"]
            found = {urljoin(path, link).split("#")[0] for link in links(page)}
            assert all(link.startswith(root) for link in found), path
            waiting += found - seen
            seen |= found
    assert {f"{root}runs/{verdict['run']}.ghost" for verdict in site.runs} <= seen
    assert {f"{root}play?ghost={verdict['run']}" for verdict in site.runs} <= seen


def test_each_page_leads_with_play_each_board_has_its_own_and_each_run_a_race(site):
    run_id = site.runs[0]["run"]
    for path, wanted in [("/", "play?course=daily"), ("/boards", "play?course=rush:7"),
                         ("/boards/daily", "play?course=daily"),
                         ("/boards/daily:2020-01-02", "play?course=daily:2020-01-02"),
                         ("/boards/level:cave", "play?course=level:cave"),
                         ("/races/rush:7", "play?course=rush:7"),
                         ("/boards/rush:7", f"play?ghost={run_id}"),
                         ("/players/Ada", f"play?ghost={run_id}"),
                         (f"/runs/{run_id}", f"play?ghost={run_id}")]:
        page = ask(site, path).body.decode()
        assert urljoin(path, links(page.split("<nav")[1])[0]) == "/play"
        assert f"/{wanted}" in [urljoin(path, link) for link in links(page)], path


def test_the_bare_prefix_leads_to_the_home_page(site):
    assert ask(site, "/games/climb").headers["Location"] == "/games/climb/"


def test_a_link_to_a_run_has_a_preview(site):
    page = ask(site, f"/runs/{site.runs[-1]['run']}").body.decode()
    tags = {name: html.unescape(text)
            for name, text in re.findall(r'property="og:(\w+)" content="([^"]*)"', page)}
    assert tags["title"] == f"{MARKUP}: {site.runs[-1]['height'] / 100:.2f} m on Rush 7"
    assert tags["image"].startswith("https://example.org/games/climb/runs/")
    assert ask(site, urlsplit(tags["image"]).path).headers["Content-Type"] == "image/png"


def test_the_join_command_holds_nothing_that_a_visitor_made_up(server):
    port = server.address.split(":")[1]
    for host, shown in (("play.example:8080", "play.example"), ("a;rm -r b", "localhost")):
        page = ask(server, "/", headers={"Host": host}).body.decode()
        assert f"ghostclimb --server {shown}:{port}#{server.key}<" in page


def test_answers_are_kept_only_while_they_are_true(server, tmp_path):
    first = submit(server, tmp_path, "rush:7", "Ada", "--seconds", 3)["run"]
    best = submit(server, tmp_path, "rush:7", "Ada", "--seconds", 9)["run"]
    progress = api(server, "/players/ada")["progress"]["entries"]
    assert [entry["run"] for entry in progress] == [first, best]
    response = ask(server, "/api/boards/rush:7")
    known = {"If-None-Match": response.headers["ETag"]}
    assert response.headers["Cache-Control"] == "no-cache"
    assert ask(server, "/api/boards/rush:7", headers=known).status == 304

    for _ in range(8):  # each of the site's threads then has it at hand
        api(server, f"/runs/{best}")
    server.admin("remove", best)
    api(server, f"/runs/{best}", 404)
    assert ask(server, "/api/boards/rush:7", headers=known).status == 200
    for path in ("/runs/{}", "/runs/{}.ghost", "/runs/{}.content", "/api/runs/{}"):
        assert ask(server, path.format(best)).status == 404
    for path in ("/", "/boards/rush:7", "/races/rush:7", "/players/Ada"):
        page = ask(server, path).body.decode()
        assert first in page and best not in page

    server.admin("ban", "Ada")
    api(server, "/players/Ada", 404)
    assert "Ada" not in ask(server, "/").body.decode()


def test_a_level_of_the_servers_own_has_a_board_before_anyone_plays_it(start_server, tmp_path):
    (tmp_path / "maps").mkdir()
    shutil.copy(ROOT / "common/levels/maps/steps.tmj", tmp_path / "maps/attic.tmj")
    server = start_server("--set", f"server.levels={tmp_path / 'maps'}")
    assert api(server, "/")["levels"][-1]["course"] == "level:attic"
    assert api(server, "/boards/level:attic")["total"] == 0


def test_the_home_page_shows_who_is_climbing(server):
    command = [BIN / "ghostclimb-load", "--server", server.address, "--live", "1", "--course",
               "rush:7", "--seconds", str(PATIENCE)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as load:
        try:
            [climber] = wait_for(lambda: api(server, "/")["climbers"], "a climber")
            assert climber["board"]["course"] == "rush:7"
            assert climber["name"] in ask(server, "/").body.decode()
        finally:
            load.kill()


@pytest.mark.parametrize("proxies, other_visitor_gets", [("127.0.0.1", 200), ("", 429)])
def test_limits_go_by_the_forwarded_address_only_from_a_trusted_proxy(start_server, proxies,
                                                                      other_visitor_gets):
    server = start_server("--set", "address.web_requests=1", "--set", "limits.loopback=yes",
                          "--set", f"web.trusted_proxies={proxies}")

    def visit(forwarded):
        return ask(server, "/api/", headers={"X-Forwarded-For": forwarded})

    assert visit("192.0.2.1").status == 200
    refusal = visit("192.0.2.77, 192.0.2.1")
    assert refusal.status == 429 and int(refusal.headers["Retry-After"]) > 0
    # Two addresses may share a counter, once in 65,536 pairs.
    assert other_visitor_gets in (visit("192.0.2.2").status, visit("192.0.2.3").status)


def test_an_address_gets_only_so_many_connections(start_server):
    server = start_server("--set", "address.web_connections=2", "--set", "limits.loopback=yes")
    with ExitStack() as stack:
        for _ in range(2):
            held = stack.enter_context(connect(server))
            for _ in range(2):
                held.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
                assert held.recv(4096).startswith(b"HTTP/1.1 200")
        extra = stack.enter_context(connect(server))
        extra.sendall(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
        assert has_closed(extra)


def test_a_site_that_was_full_answers_again_once_everybody_has_left(start_server):
    server = start_server("--set", "web.connections=1")
    for _ in range(3):
        with connect(server) as only:
            only.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
            assert only.recv(4096).startswith(b"HTTP/1.1 200")


def test_dripping_a_request_does_not_hold_a_connection_open(start_server):
    server = start_server("--set", "web.timeout_seconds=1")
    with connect(server) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")

        def is_cut_off():
            try:
                slow.sendall(b"a")
            except ConnectionError:
                return True
            return False

        wait_for(is_cut_off, "the server to hang up")


@pytest.mark.parametrize("setting", ["web.url=example.org", "web.trusted_proxies=nginx"])
def test_a_bad_web_setting_stops_the_start(tmp_path, setting):
    done = run("ghostclimb-server", "--data", tmp_path / "data", "--set", setting, status=2)
    assert setting.split("=")[0] in done.stderr and "such as" in done.stderr


def read_metrics(site):
    listener = SimpleNamespace(url=f"http://{site.ready['metrics']}")
    assert ask(listener, "/").status == 404
    return ask(listener, "/metrics").body.decode()


def test_health_is_public_and_metrics_are_not(site):
    assert ask(site, "/healthz").body == b"ok\n"
    assert ask(site, "/metrics").status == 404
    assert f'ghostclimb_verdicts_total{{status="stored"}} {len(NAMES)}\n' in read_metrics(site)


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs Prometheus's promtool")
def test_promtool_accepts_the_metrics(site):
    subprocess.run(["promtool", "check", "metrics"], input=read_metrics(site), text=True,
                   check=True)


def test_a_daily_run_is_on_every_page_until_it_is_removed(server, tmp_path):
    tower, run_id = Uploader(server.address, "Ada").play_daily(tmp_path, 1)
    page = api(server, f"/runs/{run_id}")
    day = page["board"]["course"]
    assert day.startswith("daily:") and page["course"] == tower.split("@")[0]
    assert (page["live"], page["rank"], page["ticks"]) == (True, 1, 60)
    assert api(server, f"/boards/{tower}")["total"] == 0
    assert b"<meta id=" not in ask(server, f"/play?ghost={run_id}").body  # it needs the server

    paths = ["/", f"/boards/{day}", f"/boards/{day}?q=ad", f"/races/{day}", "/players/Ada"]
    paths += ["/api" + path for path in paths]
    assert [path for path in paths if run_id.encode() not in ask(server, path).body] == []
    server.admin("remove", run_id)
    assert [path for path in paths if run_id.encode() in ask(server, path).body] == []
    for ending in ("", ".ghost", ".content"):
        assert ask(server, f"/runs/{run_id}{ending}").status == 404
    assert b"No runs yet" in ask(server, "/players/Ada").body


def test_the_game_links_to_the_licence_of_its_c_library(server):
    link = re.search('rel="license" href="./(.*?)"', ask(server, "/play").body.decode())[1]
    assert "wasi-libc" in ask(server, "/" + link).body.decode()
