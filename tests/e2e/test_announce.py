"""The webhook, against a mock of Discord on loopback, and the Atom feed."""

import json
import queue
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest

from programs import PATIENCE, replay, replay_json, run, wait_for
from uploader import Uploader, content_of
from web_fixtures import MARKUP, ask, submit

TOKEN = "s3cr3t-t0ken"
ATOM = {"": "http://www.w3.org/2005/Atom"}


class Hook(BaseHTTPRequestHandler):
    """Gives each of the server's `answers` in turn, and then 204. None never answers."""

    def do_POST(self):
        assert self.path.endswith(f"{TOKEN}?wait=true")
        assert self.headers["Content-Type"] == "application/json"
        assert re.match(r"DiscordBot \(.+, .+\)", self.headers["User-Agent"])
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answers.pop(0) if self.server.answers else (204, {}, b"")
        self.server.posts.put({**message, "at": time.monotonic()})
        if answer is None:
            self.rfile.read()
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hook(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as mock:
        mock.answers, mock.posts = [], queue.Queue()
        mock.setting = f"announce.webhook=http://127.0.0.1:{mock.server_port}/webhooks/1/{TOKEN}"
        mock.next = lambda: mock.posts.get(timeout=PATIENCE)
        threading.Thread(target=mock.serve_forever, args=(0.05,), daemon=True).start()
        yield mock
        mock.shutdown()


def open_event(server, *courses, title="Cup"):
    server.admin("event", "create", "cup", "--title", title, "--from", "now",
                 "--until", "2099-01-01T00:00:00Z", *(f"--course={each}" for each in courses))
    return server


@pytest.fixture
def climb(tmp_path):
    """Hands in a climb that is the better, the longer it is. Returns the run's id."""
    def hand_in(server, name, seconds, course="rush:7"):
        replay("bot", course, "-o", tmp_path / "run.ghost", "--seconds", seconds, "--skill", 8,
               "--variant", seconds)
        [verdict] = replay_json("submit", tmp_path / "run.ghost", "--server", server.address,
                                "--name", name, "--profile", tmp_path / name.encode().hex())
        assert verdict["status"] == "stored"
        return verdict["run"]
    return hand_in


def feed(server):
    response = ask(server, "/feed.atom")
    assert response.headers["Content-Type"].startswith("application/atom+xml")
    root = ElementTree.fromstring(response.body)
    assert all(root.findtext(tag, None, ATOM) for tag in ("id", "title", "updated", "author/name"))
    return [(entry.findtext("title", None, ATOM), entry.find("link", ATOM).get("href"))
            for entry in root.findall("entry", ATOM)]


def test_a_record_is_posted_with_its_last_holder_and_names_stay_text(start_server, hook, climb):
    server = open_event(start_server(), "rush:7")
    climb(server, "@everyone <@1> **a**", 2)
    server.stop()
    server.arguments += ["--set", hook.setting, "--set", "web.url=https://example.org/climb"]
    server.start()
    assert hook.next()["content"].startswith("First record on rush")
    climb(server, "Slow", 1)
    best = climb(server, "[x](http://a.b) `c`", 5)
    post = hook.next()
    assert post["allowed_mentions"] == {"parse": []}
    words, link = post["content"].rsplit(" ", 1)
    assert link == f"https://example.org/climb/runs/{best}"
    assert not re.search(r"[][*`<>@]|http:", re.sub(r"\\.", "", words)) and "@every" not in words
    assert re.fullmatch(r"New record on rush:7: \S+ m by \[x\]\(http://a.b\) `c` \(bot\), "
                        r"beating \S+ m by @everyone <@1> \*\*a\*\* \(bot\)",
                        re.sub("\\\\|\u200b", "", words))


def test_it_waits_as_long_as_it_is_told_and_keeps_messages_short(start_server, hook, tmp_path):
    hook.answers += [(429, {"Retry-After": 1}, b'{"retry_after": 2.4}'),
                     (204, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 2.4}, b"")]
    server = start_server("--set", hook.setting)
    players = [Uploader(server.address, name) for name in ("Ada", "Moth")]
    for seed in range(20):
        for player, keys in zip(players, ("2 jump", "30 jump")):
            player.submit(content_of(f"course rush:{seed}\n{keys}\n", tmp_path))
            player.verdict()
    posts = [hook.next()]
    while sum(post["content"].count("/runs/") for post in posts[1:]) < 20:
        posts.append(hook.next())
    assert len(posts) >= 3 and all(len(post["content"]) <= 2000 for post in posts)
    assert min(posts[1]["at"] - posts[0]["at"], posts[2]["at"] - posts[1]["at"]) >= 2.4
    lines = "\n".join(post["content"] for post in posts[1:]).splitlines()
    assert [int(re.search(r":(\d+)", line)[1]) for line in lines] == list(range(20))


def test_a_dead_hook_holds_up_nothing_and_loses_nothing(start_server, hook, climb):
    hook.answers += [None, (502, {}, b"")]
    server = start_server("--set", hook.setting, "--set", "server.log_level=debug")
    open_event(server, "rush:7")
    first = climb(server, "Ada", 2)
    hook.next()
    cheat = climb(server, "Cheat", 4)  # its verdict comes while the post still hangs
    server.admin("remove", cheat)
    assert hook.posts.empty()
    server.stop()
    server.start()
    hook.next()
    assert re.findall(r"/runs/(\w+)", hook.next()["content"]) == [first]
    wait_for(lambda: "works again" in server.log.read_text(), "the log")
    server.stop()
    server.start()
    second = climb(server, "Moth", 6)
    assert re.findall(r"/runs/(\w+)", hook.next()["content"]) == [second]
    assert "HTTP 502" in server.log.read_text() and TOKEN not in server.log.read_text()


def test_a_deleted_hook_is_left_alone_until_a_reload(start_server, hook, climb):
    hook.answers += [(404, {}, b"")]
    server = open_event(start_server("--set", hook.setting), "rush:7")
    climb(server, "Ada", 2)
    refused = hook.next()
    wait_for(lambda: "nothing more is posted" in server.log.read_text(), "the warning")
    server.admin("reload")
    assert hook.next()["content"] == refused["content"]


@pytest.mark.parametrize("setting", [f"announce.webhook=htp://127.0.0.1/{TOKEN}",
                                     f"announce.webhook http://127.0.0.1/{TOKEN}?a=b"])
def test_a_mistyped_hook_is_not_quoted(setting):
    said = run("ghostclimb-server", "--check", "--set", setting, status=2).stderr
    assert "announce.webhook" in said and TOKEN not in said


def test_the_results_of_an_event_are_posted_and_in_the_feed(start_server, hook, climb):
    server = start_server("--set", hook.setting)
    open_event(server, "rush:7", title="@here Cup")
    climb(server, "Ada", 2)
    climb(server, "Moth", 5)
    server.admin("event", "close", "cup")
    while "Results" not in (content := hook.next()["content"]):
        pass
    assert re.search(r"Results of \\@\u200bhere Cup, with 2 players: 1. Moth .*, 2. Ada .*"
                     + re.escape(f"{server.url}/events/cup"), content)
    assert f"{server.url}/events/cup" in dict(feed(server)).values()


def test_a_tower_that_one_player_has_to_themselves_makes_no_news(server, climb, tmp_path):
    submit(server, tmp_path, "level:steps", "Moth")
    climb(server, "Ada", 2)
    climb(server, "Ada", 3)
    player = Uploader(server.address, "Quick")
    for seed in range(100, 131):  # more than the feed holds
        player.submit(content_of(f"course rush:{seed}\n30 jump\n", tmp_path))
        player.verdict()
    assert [title.split(": ")[0] for title, _ in feed(server)] == ["First record on level:steps"]
    climb(server, "Bo", 1)
    assert len(feed(server)) == 1
    climb(server, "Ada", 6)
    assert [title.split(": ")[0] for title, _ in feed(server)][:-1] == ["New record on rush:7"]


def test_the_feed_follows_moderation_and_keeps_names_as_text(server, climb):
    assert feed(server) == []
    climb(server, "Ada", 2)
    cheat = climb(server, "Cheat", 6)
    climb(server, MARKUP, 4)
    best = climb(server, "Moth", 9)
    assert "by Cheat" in feed(server)[0][0]
    server.admin("remove", cheat)
    [(title, link)] = feed(server)
    assert title.endswith(f"by {MARKUP} (bot)") and link == f"{server.url}/runs/{best}"


def test_servers_on_one_database_post_each_record_once(start_shared, hook, climb):
    hook.answers.append(None)  # its sender is stopped while it waits, and the other takes over
    first = start_shared("--set", hook.setting)
    silent = open_event(start_shared(), "rush:7", "rush:8")
    climb(silent, "Ada", 2)
    assert "Ada" in hook.next()["content"]
    others = [start_shared("--set", hook.setting) for _ in range(2)]
    first.stop()
    assert "Ada" in hook.next()["content"]
    climb(others[0], "Moth", 2, "rush:8")
    assert re.fullmatch(r"[^\n]* Moth [^\n]*", hook.next()["content"])
    for server in others:
        server.stop()
    assert hook.posts.empty()
