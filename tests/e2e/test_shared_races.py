"""What servers that share a database do at the same moment has one winner."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import datetime, timezone
from functools import partial

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from fleet import DUPLICATE, RETRY, WRITERS_LOCK, Fleet, connect, holding, next_verdict
from programs import wait_for
from uploader import NAMED, RENAME, STORED, content_of, read_blob
from web_fixtures import api
from wire import text

TOWER = "rush:1@1"


@pytest.fixture(scope="module")
def fleet(cluster, tmp_path_factory):
    with Fleet(cluster.new_database(), tmp_path_factory.mktemp("fleet")) as three:
        yield three


@pytest.fixture(scope="module")
def climb(fleet):
    return content_of(f"course {TOWER}\n9 jump\n", fleet.folder)


def race(fleet, *acts):
    """Starts each act once the last waits for the writers' lock, and returns their results. So each
    server has decided all that it can alone before any of them writes."""
    waiting = """SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid)
                 WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()"""
    started = []
    with ThreadPoolExecutor() as threads, \
            holding(fleet.database, f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})"):
        for act in acts:
            started.append(threads.submit(act))
            wait_for(lambda: int(fleet.database.sql(waiting)[0]) >= len(started) or
                     any(each.done() for each in started), "a server to wait for its turn")
    return [each.result() for each in started]


def hand_in(player, content):
    while True:
        player.submit(content)
        if (verdict := next_verdict(player)[1]).status != RETRY:
            return verdict


def rename(player, name):
    """The reason why not, or nothing."""
    while True:
        player.ask(RENAME, text(name))
        fields = player.skip_to(NAMED)
        read_blob(fields)
        if (reason := read_blob(fields).decode()) != "storage":
            return reason


def test_one_player_gets_a_name(fleet):
    with ExitStack() as stack:
        players = [stack.enter_context(connect(each)) for each in fleet.servers]
        for names in (["Adelaide"] * 3, ["Bill", "BILL", "B1ll"]):
            reasons = race(fleet, *(partial(rename, *pair) for pair in zip(players, names)))
            assert sorted(reasons) == ["", "name_taken", "name_taken"]
            taken = set(names).intersection(fleet.database.sql("SELECT name FROM players"))
            assert taken == {names[reasons.index("")]}


def test_a_newcomer_at_three_servers_is_one_player_and_their_run_is_stored_once(fleet, climb):
    def count_rows():
        return [int(fleet.database.sql(f"SELECT count(*) FROM {each}")[0])
                for each in ("players", "runs")]

    key, before = Ed25519PrivateKey.generate(), count_rows()
    with ExitStack() as stack:
        players = race(fleet, *(lambda each=each: stack.enter_context(connect(each, key=key))
                                for each in fleet.servers))
        verdicts = race(fleet, *(partial(hand_in, each, climb) for each in players))
    assert sorted(each.status for each in verdicts) == [STORED, DUPLICATE, DUPLICATE]
    assert {each.run for each in verdicts} == {fleet.assert_boards_agree([TOWER])[TOWER][-1][2]}
    assert count_rows() == [each + 1 for each in before]


def test_a_ban_beats_a_run_or_hides_it(fleet, climb):
    judge, other, _ = fleet.servers
    with connect(other) as bystander:
        hand_in(bystander, climb)
    for name, order in (("Early", 1), ("Late", -1)):
        before = fleet.assert_boards_agree([TOWER])
        with connect(other, name=name) as player:
            def submit():
                with suppress(ConnectionError):  # the ban may close the connection first
                    return hand_in(player, climb)

            verdict, _ = race(fleet, *[submit, lambda: judge.admin("ban", name)][::order])[::order]
            while not player.closed and player.receive():  # until the other server closes it
                pass
        assert fleet.assert_boards_agree([TOWER]) == before
        judge.admin("unban", name)
        is_kept = name in [row[1] for row in fleet.assert_boards_agree([TOWER])[TOWER]]
        assert not verdict or is_kept == (verdict.status == STORED)


def test_all_agree_on_what_came_in_an_events_last_second(fleet, climb):
    end = int(time.time()) + 3
    fleet.servers[0].admin("event", "create", "cup", "--course", TOWER, "--from", "now",
                           "--until", datetime.fromtimestamp(end, timezone.utc).isoformat())

    def play_past_the_end(server):
        """When each run was sent and answered, and its verdict."""
        runs = []
        while not runs or runs[-1][0] < end + 0.3:
            with connect(server) as player:
                sent = time.time()
                verdict = hand_in(player, climb)
                runs.append((sent, time.time(), verdict))
        return runs

    time.sleep(max(0, end - 0.5 - time.time()))
    with ThreadPoolExecutor() as threads:
        playing = threads.map(play_past_the_end, fleet.servers * 2)
        # Runs that were checked in time are still on their way as the servers see the end come.
        time.sleep(max(0, end - 0.1 - time.time()))
        with holding(fleet.database, "LOCK TABLE entries IN EXCLUSIVE MODE"):
            time.sleep(max(0, end + 0.2 - time.time()))
        runs = list(itertools.chain(*playing))

    for sent, answered, verdict in runs:
        assert verdict.is_for_event == (sent < end) or sent < end <= answered
    for server in fleet.servers:
        wait_for(lambda: api(server, "/events/cup")["phase"] == "final", "the results")
    board = fleet.assert_boards_agree(["event:cup:1"])["event:cup:1"]
    assert {row[2] for row in board} == {each.run for *_, each in runs if each.is_for_event}
    standings = [api(each, "/events/cup?limit=1000")["entries"] for each in fleet.servers]
    assert standings[0] == standings[1] == standings[2] and len(standings[0]) == len(board)
