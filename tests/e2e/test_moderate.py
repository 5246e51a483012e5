"""/moderate: what a moderator can do there, and that nobody else can."""

import http.client
import json
import re
import ssl
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode, urlsplit

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from nginx import NGINX, behind_nginx
from page_checks import FAULTS_ON_A_PHONE, needs_axe, serious_faults
from programs import replay, wait_for
from uploader import DEVICE_ACTION, DEVICES, DONE, REPORT, VERDICT, content_of, read_verdict
from web_fixtures import MARKUP, api, ask, submit
from web_socket import SocketPlayer, socket_url
from wire import text

VIEWS = [{}, {"list": "players"}, {"list": "bans"}, {"list": "log"}, {"player": "Cheat"}]
ORDERS = ["remove", "restore", "release", "ban", "unban", "rename", "dismiss"]


class Visitor:
    """A key, which signs requests as docs/moderation.md says."""

    def __init__(self, url, key=None, origin=None, headers=()):
        self.url, self.key = urlsplit(url), key or Ed25519PrivateKey.generate()
        self.origin = origin or f"{self.url.scheme}://{self.url.netloc}"
        self.headers = dict(headers)

    def send(self, method, path, headers=()):
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the test signs its own certificate
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        connection = (http.client.HTTPSConnection(self.url.netloc, context=trusting)
                      if self.url.scheme == "https" else
                      http.client.HTTPConnection(self.url.netloc))
        with closing(connection):
            connection.request(method, self.url.path + path,
                               headers={**self.headers, **dict(headers)})
            response = connection.getresponse()
            assert "Access-Control-Allow-Origin" not in response.headers
            return response.status, response.read().decode(errors="replace")

    def sign(self, query, challenge=None):
        challenge = challenge or self.send("GET", "/moderate/challenge")[1]
        signed = "\n".join(["ghostclimb moderator request 1", self.origin, challenge, query])
        public = self.key.public_key().public_bytes(serialization.Encoding.Raw,
                                                    serialization.PublicFormat.Raw)
        return {"Origin": self.origin, "Ghostclimb-Challenge": challenge,
                "Ghostclimb-Signature": (public + self.key.sign(signed.encode())).hex()}

    def ask(self, status=200, **fields):
        query = urlencode(fields)
        answer = self.send("POST", f"/moderate?{query}", self.sign(query))
        assert answer[0] == status, (fields, answer)
        return answer[1]


def hand_in(player, log, folder):
    """A typed run, passed off as a played one, as a cheat would."""
    player.submit(content_of(log, folder).replace(b"\3", b"\0", 1))
    return read_verdict(player.skip_to(VERDICT)).hex()


def lines(server, *command):
    return [json.loads(line) for line in server.admin(*command, "--json").stdout.splitlines()]


@pytest.fixture
def scene(server, tmp_path):
    """Mo moderates. Cheat has a run of impossible taps, and Ann an ordinary one."""
    server.players = {name: SocketPlayer(socket_url(server), name)
                      for name in ("Mo", "Ann", "Cheat")}
    server.run = hand_in(server.players["Cheat"], "course classic:7\n" + "1 jump\n1 none\n" * 40,
                         tmp_path)
    server.honest = hand_in(server.players["Ann"], "course classic:7\n30 jump\n", tmp_path)
    server.admin("moderator", "add", "mo")
    server.mo = Visitor(server.url, server.players["Mo"].key)
    yield server
    for player in server.players.values():
        player.socket.close()


def report(player, run=None, name=None):
    player.ask(REPORT, b"\1" + bytes.fromhex(run) if run else b"\0" + text(name))
    player.skip_to(DONE)


def assert_powerless(scene, visitor, why):
    before = scene.admin("log").stdout
    orders = [{"act": act, "subject": scene.run if act[:3] in "rem res rel" else "Cheat",
               "text": "Other"} for act in ORDERS]
    for fields in [*VIEWS, {"run": scene.run}, *orders]:
        answer = visitor.ask(403, **fields)
        assert why in answer and "Cheat" not in answer
    assert scene.admin("log").stdout == before


def test_the_queue_has_reports_suspicious_runs_and_held_results_until_each_is_dealt_with(
        scene, tmp_path):
    queue = scene.mo.ask()
    assert "1 waiting" in queue and scene.run in queue and "faster than fingers" in queue
    scene.admin("event", "create", "cup", "--course", "classic:8", "--from", "now", "--until",
                "2999-01-01T00:00:00Z", "--hold", 1, "--title", "The Cup")
    held = hand_in(scene.players["Ann"], "course classic:8\n30 jump\n", tmp_path)
    report(scene.players["Cheat"], run=scene.honest)
    report(scene.players["Ann"], name="CHEAT")
    assert [(row["reason"], row["name"], row["run"], row["reporter"])
            for row in lines(scene, "reports")] == [("program", "Ann", scene.honest, "Cheat"),
                                                    ("name", "Cheat", None, "Ann")]
    queue = scene.mo.ask()
    assert "4 waiting" in queue and "The Cup" in queue and held in queue
    case = scene.mo.ask(run=scene.run)
    assert "30 in the busiest second, 40 of one tick" in case and scene.honest in case

    scene.mo.ask(act="release", subject=held)
    scene.mo.ask(act="release", subject=scene.honest)
    scene.mo.ask(act="remove", subject=scene.run)
    scene.mo.ask(act="dismiss", subject="Cheat")
    assert "0 waiting" in scene.mo.ask()
    assert lines(scene, "event", "held", "cup") == lines(scene, "reports") == []


def test_a_run_that_shares_its_neighbours_path_is_suspicious_until_it_is_released(scene, tmp_path):
    steady = "course classic:8\n" + "20 jump\n25 none\n" * 6  # too regular to be refused as a copy
    first = hand_in(scene.players["Ann"], steady, tmp_path)
    second = hand_in(scene.players["Cheat"], steady + "5 none\n", tmp_path)
    queue = scene.mo.ask()
    assert "most of its path" in queue and "2 waiting" in queue
    assert re.search(rf'{second}">.*?presses: .*?Closest[^\n]*{first}[^\n]* earlier, has 100%',
                     queue, re.S)
    scene.mo.ask(act="release", subject=second)
    assert second not in scene.mo.ask()


def test_a_long_queue_comes_in_pages(scene, tmp_path):
    taps = "1 jump\n1 none\n" * 40
    runs = {hand_in(scene.players["Cheat"], f"course classic:{seed}\n{taps}", tmp_path)
            for seed in range(20, 40)}
    pages = [scene.mo.ask(), scene.mo.ask(after=20)]
    assert ["moderate?after=20" in page for page in pages] == [True, False]
    shown = [re.findall(r'run=(\w+)">Watch', page) for page in pages]
    assert len(shown[0]) == 20 and sorted(shown[0] + shown[1]) == sorted({scene.run, *runs})


def test_random_towers_do_not_push_a_suspicious_record_out_of_the_queue(scene, tmp_path):
    scene.admin("remove", scene.run)
    cheat = hand_in(scene.players["Cheat"],
                    "course classic:7\n30 jump\n" + "1 none\n1 jump\n" * 90, tmp_path)
    assert api(scene, "/boards/classic:7")["entries"][0]["run"] == cheat
    for seed in range(100, 151):
        hand_in(scene.players["Ann"], f"course classic:{seed}\n30 jump\n", tmp_path)
    assert cheat in scene.mo.ask()


def test_a_device_moderates_from_when_it_joins_a_moderator_until_it_is_removed(scene):
    make_code, enter, remove = b"\1", b"\3", b"\4"
    mo, phone = scene.players["Mo"], scene.players["Ann"]
    mo.ask(DEVICE_ACTION, make_code)
    phone.ask(DEVICE_ACTION, enter + text(mo.skip_to(DEVICES).read()[-9:].decode()))
    phone.skip_to(DEVICES)
    visitor = Visitor(scene.url, phone.key)
    assert '"me">Mo<' in visitor.ask()
    request = mo.ask(DEVICE_ACTION,
                     remove + bytes.fromhex(visitor.sign("")["Ghostclimb-Signature"][:64]))
    while mo.answer(DEVICES)[0] != request:
        pass
    assert_powerless(scene, visitor, "not a player")


def test_orders_hold_at_once_and_the_log_names_who_gave_them(scene):
    def board():
        return [row["name"] for row in api(scene, "/boards/classic:7")["entries"]]
    scene.mo.ask(act="remove", subject=scene.run)
    assert board() == ["Ann"]
    scene.mo.ask(act="restore", subject=scene.run)
    scene.mo.ask(act="rename", subject="Cheat", text=MARKUP)
    assert MARKUP in board()
    scene.mo.ask(act="ban", subject=MARKUP, text="<b>macros", until="2999-01-01T00:00:00.000Z")
    assert board() == ["Ann"]
    assert b"until 2999-01-01 00:00 UTC: <b>macros" in b"".join(
        iter(scene.players["Cheat"].receive, None))
    for view in ({"list": "bans"}, {"list": "log"}, {"player": MARKUP}, {"run": scene.run}):
        page = scene.mo.ask(**view)
        assert "macros" in page and "<b>" not in page and "<img" not in page
    assert [(row["act"], row["moderator"]) for row in lines(scene, "log")] == [
        ("promote", None), ("remove", "Mo"), ("restore", "Mo"), ("rename", "Mo"), ("ban", "Mo")]
    assert scene.admin("log").stdout.endswith("2999-01-01T00:00:00Z: <b>macros  [moderator Mo]\n")
    assert f"moderator Mo: removed {scene.run}" in scene.log.read_text()


def test_a_moderator_cannot_do_what_is_the_operators_or_judge_their_own_run(scene, tmp_path):
    scene.admin("moderator", "add", "Ann")
    for act, name in [("erase", "Cheat"), ("promote", "Cheat"), ("demote", "Ann"), ("ban", "Ann"),
                      ("rename", "Ann")]:
        assert "only the operator" in scene.mo.ask(403, act=act, subject=name, text="Other")
    for act in ("reload", "invite", "event"):
        scene.mo.ask(400, act=act, subject="make", text="1")
    own = hand_in(scene.players["Mo"], "course classic:9\n30 jump\n", tmp_path)
    assert "your own" in scene.mo.ask(403, act="release", subject=own)
    assert len(lines(scene, "log")) == 2


def test_a_stranger_and_an_ordinary_player_can_do_nothing(scene):
    assert_powerless(scene, Visitor(scene.url), "not a player")
    assert_powerless(scene, Visitor(scene.url, scene.players["Ann"].key), "Ann, who is not")
    order = f"/moderate?act=remove&subject={scene.run}"
    assert ask(scene, order, "POST", {"Origin": scene.url}).status == 403
    assert b"Cheat" not in ask(scene, order).body
    assert ask(scene, f"/moderate/{scene.run}.ghost").status == 403
    assert ask(scene, "/api/moderate").status == 404
    assert len(lines(scene, "log")) == 1


@pytest.mark.parametrize("loss", [("moderator", "remove"), ("ban",), ("erase",)])
def test_a_former_moderator_can_do_nothing_even_with_what_they_were_given(scene, loss):
    link = re.search(r'"\./(moderate/\w+\.ghost\?ticket=\w+)', scene.mo.ask(run=scene.run))[1]
    assert ask(scene, f"/{link}").status == 200
    assert ask(scene, f"/{link}".replace(scene.run, scene.honest, 1)).status == 403
    query = f"act=remove&subject={scene.run}"
    signed_before = scene.mo.sign(query)
    scene.admin(*loss, "Mo")
    assert scene.mo.send("POST", f"/moderate?{query}", signed_before)[0] == 403
    assert ask(scene, f"/{link}").status == 403
    assert_powerless(scene, scene.mo, " not a ")


def test_a_signature_serves_once_and_only_for_its_own_order(scene):
    query = f"act=remove&subject={scene.run}"
    signed = scene.mo.sign(query)
    assert scene.mo.send("POST", f"/moderate?act=remove&subject={scene.honest}", signed)[0] == 403
    assert scene.mo.send("POST", f"/moderate?{query}", signed)[0] == 200
    scene.admin("restore", scene.run)
    challenge = signed["Ghostclimb-Challenge"]
    for again in (signed, scene.mo.sign(query, challenge.upper()),
                  scene.mo.sign(query, "ff" + challenge[2:-2] + "00")):
        assert scene.mo.send("POST", f"/moderate?{query}", again)[0] == 403
    assert not lines(scene, "runs", "Cheat")[0]["removed"]


@pytest.mark.parametrize("origin, headers, why", [
    ("https://other.example", {}, "own pages"),
    ("null", {}, "own pages"),
    ("http://127.0.0.1:1", {}, "own pages"),
    (None, {"Sec-Fetch-Site": "same-site"}, "own pages"),
    ("http://other.example", {"Host": "other.example"}, "HTTPS"),  # a name for 127.0.0.1
    (None, {"X-Forwarded-For": "192.0.2.7"}, "HTTPS"),
    (None, {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}, "HTTPS"),  # untrusted
])
def test_even_a_moderators_key_is_refused_from_another_page_or_in_the_clear(scene, origin, headers,
                                                                            why):
    visitor = Visitor(scene.url, scene.mo.key, origin, headers)
    visitor.sign = lambda query, sign=visitor.sign: sign(
        query, scene.mo.send("GET", "/moderate/challenge")[1])
    assert_powerless(scene, visitor, why)


def test_a_proxy_that_adds_no_header_is_not_a_visitor_on_loopback(start_server):
    server = start_server("--set", "web.url=http://example.org")
    with (player := SocketPlayer(socket_url(server), "Mo")).socket:
        server.admin("moderator", "add", "Mo")
        assert "HTTPS" in Visitor(server.url, player.key, "http://example.org").ask(403)
        assert "Queue" in Visitor(server.url, player.key).ask()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_behind_the_manuals_proxy_it_works_only_over_https(start_server, tmp_path, scheme):
    with behind_nginx(start_server, tmp_path, tls=scheme == "https") as (server, port), \
            (player := SocketPlayer(socket_url(server), "Mo")).socket:
        server.admin("moderator", "add", "Mo")
        mo = Visitor(f"{scheme}://127.0.0.1:{port}/climb", player.key, "https://example.org",
                     {"X-Forwarded-Proto": "https"})
        status = 200 if scheme == "https" else 403
        assert mo.send("GET", "/moderate")[0] == status
        assert ("Queue" if scheme == "https" else "needs HTTPS") in mo.ask(status)


def test_the_lists_show_bans_and_removed_runs_which_can_be_fetched_for_an_appeal(scene, tmp_path):
    replay("fetch", scene.run, "-o", tmp_path / "before.ghost", "--server", scene.address)
    scene.admin("remove", scene.run)
    scene.admin("ban", "Cheat", "--reason", " macros ", "--until", "2999-01-01T01:00+01:00")
    scene.stop()
    assert [(row["name"], row["runs"], row["moderator"], row["banned"])
            for row in lines(scene, "players")[:3]] == [
        ("Mo", 0, True, False), ("Ann", 1, False, False), ("Cheat", 1, False, True)]
    assert scene.admin("bans").stdout == "until 2999-01-01T00:00:00Z  Cheat: macros\n"
    assert [row["until"] for row in lines(scene, "bans")] == ["2999-01-01T00:00:00Z"]
    scene.admin("ban", "Ann")
    assert "for good                    Ann" in scene.admin("bans").stdout.splitlines()
    assert re.fullmatch(rf"{scene.run} .* classic:7@1 \(removed\)\n",
                        scene.admin("runs", "cheat").stdout)
    assert (scene.admin("fetch", scene.run, encoding=None).stdout
            == (tmp_path / "before.ghost").read_bytes())
    for option, value, words in [("--until", "2001-01-01T00:00Z", "has passed"),
                                 ("--until", "soon", "not a time"),
                                 ("--reason", "a\nb", "one line"), ("--reason", "x" * 241, "240")]:
        assert words in scene.admin("ban", "Ann", option, value, status=2).stderr
    scene.admin("erase", "Cheat")
    assert b"macros" not in (scene.data / "ghostclimb.db").read_bytes()
    scene.admin("reverify")


def become_moderator(page, server):
    """The browser's own player, made by opening the game."""
    before = len(lines(server, "players"))
    page.open(f"{server.url}/play")
    [player] = wait_for(lambda: lines(server, "players")[before:], "the browser's player")
    page.open(f"{server.url}/moderate")
    page.wait_to_read("#state", "who is not a moderator")
    server.admin("moderator", "add", player["name"])
    return player["name"]


def test_a_moderator_watches_removes_and_bans_on_a_phone(scene, page, tmp_path):
    submit(scene, tmp_path, "classic:7", MARKUP, "--seconds", 2)
    page.resize(360, 740, phone=True)
    name = become_moderator(page, scene)
    page.open(f"{scene.url}/moderate")
    page.wait_to_read("#me", name)
    page.choose(".rows .button")
    page.wait_to_read("#check", "each reached its stored result")
    assert page.script("return document.documentElement.scrollWidth") == 360
    page.choose("[value=remove]")
    page.wait_to_read("#outcome", f"removed {scene.run}")
    page.wait_to_read("#check", "each reached its stored result")
    page.choose("#ban_reason")
    page.press("o", "space", "k", "Return")
    page.wait_to_read("#outcome", "banned Cheat until")
    assert [row["reason"] for row in lines(scene, "bans")] == ["o k"]
    assert [row["moderator"] for row in lines(scene, "log")[-2:]] == [name, name]


@needs_axe
def test_a_moderators_views_suit_a_phone_and_axe(scene, page):
    page.resize(360, 740, phone=True)
    name = become_moderator(page, scene)
    for query in ("", f"run={scene.run}", "player=Cheat", "list=players", "list=bans", "list=log"):
        page.open(f"{scene.url}/moderate?{query}")
        page.wait_to_read("#me", name)
        page.wait_until("document.querySelector('#cover')?.hidden ?? true")
        assert page.script(FAULTS_ON_A_PHONE) + serious_faults(page) == [], query


class OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<title>Another site</title><body>")

    def log_message(self, *arguments):
        pass


def test_another_origin_in_a_moderators_browser_cannot_order_read_or_frame(scene, page):
    become_moderator(page, scene)
    before = scene.admin("log").stdout
    order = f"{scene.url}/moderate?act=remove&subject={scene.run}"
    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        threading.Thread(target=other.serve_forever, args=[0.05], daemon=True).start()
        page.open(f"http://127.0.0.1:{other.server_port}/", "Another site")
        other.shutdown()
    outcomes = page.script("""return (async ([site, order]) => {
        const attempt = (...request) => fetch(...request).then(answer => answer.type, () => "no");
        const frame = Object.assign(document.createElement("iframe"), {src: `${site}/moderate`});
        await new Promise(loaded => document.body.append(Object.assign(frame, {onload: loaded})));
        return [await attempt(`${site}/moderate/challenge`, {credentials: "include"}),
                await attempt(order, {method: "POST", headers: {"Ghostclimb-Signature": "00"}}),
                await attempt(order, {method: "POST", mode: "no-cors", credentials: "include"})];
    })(arguments)""", scene.url, order)
    assert outcomes == ["no", "no", "opaque"]
    page.driver.switch_to.frame(0)
    assert not page.script("return document.getElementById('desk')")
    page.driver.switch_to.default_content()
    page.open(order)  # as by a link
    page.wait_to_read("h1", "Queue")
    assert scene.admin("log").stdout == before


def test_a_challenge_and_a_ticket_serve_on_any_server_of_a_database_and_a_challenge_once(
        start_shared, tmp_path):
    first, second = start_shared(), start_shared()
    player = SocketPlayer(socket_url(first), "Mo")
    run = hand_in(player, "course classic:7\n30 jump\n", tmp_path)
    player.socket.close()
    first.admin("moderator", "add", "Mo")
    here, there = (Visitor(server.url, player.key, first.url, {"Host": first.ready["http"]})
                   for server in (first, second))
    headers = here.sign(f"run={run}")
    status, view = there.send("POST", f"/moderate?run={run}", headers)
    assert status == 200
    again = here.send("POST", f"/moderate?run={run}", headers)
    assert again == (403, "That challenge has been used")
    ticket = re.search(r"ticket=(\w+)", view)[1]
    assert here.send("GET", f"/moderate/{run}.ghost?ticket={ticket}")[0] == 200
