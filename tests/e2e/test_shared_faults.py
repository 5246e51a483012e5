"""Servers that share a database lose no run that was called stored, and store none twice, whatever
dies, freezes or is cut off.

The long form: GHOSTCLIMB_KILL_ROUNDS=100 pytest -s test_shared_faults.py"""

import os
import random
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import pytest

from fleet import Fleet, board_of, connect, holding
from postgres import Cluster
from programs import call, replay, wait_for
from uploader import ABANDONED, DAILY_VERDICT, LIVE_END, TODAY, read_verdict, ticks_of, varint

ROUNDS = int(os.environ.get("GHOSTCLIMB_KILL_ROUNDS", 3))
IS_LONG_FORM = "GHOSTCLIMB_KILL_ROUNDS" in os.environ
DEAD_AFTER = 15  # seconds of silence
long_form = pytest.mark.skipif(not IS_LONG_FORM, reason="set GHOSTCLIMB_KILL_ROUNDS")
# As another user than root, whom PostgreSQL refuses, but with the right to make networks.
OWN_NETWORK = ["unshare", "--map-user=nobody", "--map-group=65534", "--keep-caps", "--net"]
LOCK_HOLDER = """SELECT {} FROM pg_locks JOIN pg_stat_activity USING (pid)
                 WHERE locktype = 'advisory' AND granted AND datname = current_database() AND {}"""


def test_no_run_is_lost_or_doubled_by_kill_9_of_a_server_or_the_database(tmp_path):
    dice = random.Random(9)
    with Cluster() as cluster, Fleet(cluster.new_database(), tmp_path) as fleet:
        for number in range(ROUNDS):
            with fleet.under_load(dice):
                if number % 2:
                    cluster.kill()
                    cluster.start()
                else:
                    victim = dice.choice(fleet.servers)
                    victim.stop(signal.SIGKILL)
                    victim.start()
            fleet.wait_until_each_stores()
            fleet.assert_boards_agree()  # each round, as a later kill would wipe a wrong board out
        fleet.assert_nothing_is_lost_or_doubled()


def test_nor_by_a_failover_to_a_synchronous_standby(tmp_path):
    with Cluster() as primary, ExitStack() as stack:
        database = primary.new_database()
        standby = stack.enter_context(Cluster(primary=primary))
        primary.wait_for_standby()
        urls = [database.url_on(primary, standby).split("?")[0]] * 3  # servers ask for the primary
        fleet = stack.enter_context(Fleet(database, tmp_path, urls))
        with fleet.under_load(random.Random(1)):
            primary.kill()
            standby.promote()
        database.cluster = standby
        fleet.wait_until_each_stores()
        fleet.assert_nothing_is_lost_or_doubled()


@contextmanager
def writer_caught(fleet, mode):
    """Stalls whichever server writes next, with the writers' lock held, and yields its number. In
    the mode EXCLUSIVE it has sent its commit. In ACCESS EXCLUSIVE it has only begun to read."""
    with holding(fleet.database, f"LOCK TABLE entries IN {mode} MODE"):
        waiting = LOCK_HOLDER.format("application_name", "wait_event = 'relation'")
        yield int(wait_for(lambda: fleet.database.sql(waiting), "a writer")[0])


def count_servers(database):
    return len(database.sql("SELECT id FROM servers"))


def assert_holds_the_lock(fleet, number):
    idle = LOCK_HOLDER.format("application_name", "state = 'idle in transaction'")
    wait_for(lambda: fleet.database.sql(idle) == [str(number)], "the lock to be left held")


@long_form
def test_nor_by_a_server_that_freezes_with_the_writers_lock(database, tmp_path):
    with Fleet(database, tmp_path) as fleet:
        with ExitStack() as thaw, fleet.under_load(random.Random(2)):
            with writer_caught(fleet, "ACCESS EXCLUSIVE") as number:
                frozen = fleet.servers[number]
                frozen.process.send_signal(signal.SIGSTOP)
                thaw.callback(frozen.process.send_signal, signal.SIGCONT)
            assert_holds_the_lock(fleet, number)
            fleet.wait_until_each_stores([each for each in fleet.servers if each is not frozen])
            wait_for(lambda: count_servers(database) == 2, "it to count as dead")
        fleet.wait_until_each_stores()
        fleet.assert_nothing_is_lost_or_doubled()
        wait_for(lambda: count_servers(database) == 3, "it to count again")


@long_form
def test_nor_by_a_database_that_freezes(tmp_path):
    with Cluster() as cluster, Fleet(cluster.new_database(), tmp_path) as fleet:
        with fleet.under_load(random.Random(4)):
            cluster.send_signal(signal.SIGSTOP)
            time.sleep(DEAD_AFTER + 2)
            cluster.send_signal(signal.SIGCONT)
        fleet.wait_until_each_stores()
        fleet.assert_nothing_is_lost_or_doubled()


class FarNetwork:
    """A network namespace for the database, with a cable to it for each server."""

    def __init__(self):
        self.holder = subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; exec cat"],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.holder.stdout.readline()
        self.launcher = ["nsenter", f"--target={self.holder.pid}", "--net"]
        call("ip", "link", "set", "lo", "up")
        for cable in range(3):
            call("ip", "link", "add", f"cable{cable}", "type", "veth",
                 "peer", "name", f"cable{cable}", "netns", self.holder.pid)
            self.at_both_ends(cable, "address add {own}/24 dev {cable}\nlink set {cable} up")

    def close(self):
        self.holder.communicate()

    def at_both_ends(self, cable, commands):
        near, far = f"192.168.{cable}.1", f"192.168.{cable}.2"
        for launcher, own, other in (((), near, far), (self.launcher, far, near)):
            call(*launcher, "ip", "-batch", "-",
                 input=commands.format(own=own, other=other, cable=f"cable{cable}"))

    def cut(self, cable):
        """Packets go to a card that is not there, so neither end is told."""
        self.at_both_ends(cable, "neighbour replace {other} lladdr 02:00:00:00:00:00 dev {cable}")

    def mend(self, cable):
        self.at_both_ends(cable, "neighbour delete {other} dev {cable}")


def run_again_in_own_network(request, folder):
    if subprocess.run([*OWN_NETWORK, "true"]).returncode != 0:
        pytest.skip("needs network namespaces")
    said = call(*OWN_NETWORK, sys.executable, "-m", "pytest", "-qs", "--basetemp", folder / "own",
                f"{__file__}::{request.node.name}", timeout=None,
                env={**os.environ, "GHOSTCLIMB_OWN_NETWORK": "1",
                     "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin"})
    assert "1 passed" in said
    print(said)


def cut_off_a_writer(fleet, network, mode, dice, seconds=0):
    """The others go on without it. Its players can still reach it."""
    with fleet.under_load(dice):
        with writer_caught(fleet, mode) as number:
            network.cut(number)
        if mode == "ACCESS EXCLUSIVE":
            assert_holds_the_lock(fleet, number)
        fleet.wait_until_each_stores(fleet.servers[:number] + fleet.servers[number + 1:])
        time.sleep(seconds)
    network.mend(number)


def cut_off_all(fleet, network, dice, seconds):
    with fleet.under_load(dice):
        for cable in range(3):
            network.cut(cable)
        time.sleep(seconds)
        for cable in range(3):
            network.mend(cable)


def test_nor_by_a_partition(request, tmp_path):
    if "GHOSTCLIMB_OWN_NETWORK" not in os.environ:
        return run_again_in_own_network(request, tmp_path)
    dice = random.Random(3)
    partitions = [lambda: cut_off_a_writer(fleet, network, "ACCESS EXCLUSIVE", dice)]
    if IS_LONG_FORM:
        partitions += [lambda: cut_off_a_writer(fleet, network, "EXCLUSIVE", dice),
                       lambda: cut_off_a_writer(fleet, network, "EXCLUSIVE", dice, DEAD_AFTER),
                       lambda: cut_off_all(fleet, network, dice, seconds=2),
                       lambda: cut_off_all(fleet, network, dice, DEAD_AFTER + 2)]
    with closing(FarNetwork()) as network, Cluster("0.0.0.0", network.launcher) as cluster:
        database = cluster.new_database()
        urls = [database.url.replace("0.0.0.0", f"192.168.{n}.2") for n in range(3)]
        with Fleet(database, tmp_path, urls) as fleet:
            for partition in partitions:
                partition()
                fleet.wait_until_each_stores()
                fleet.assert_nothing_is_lost_or_doubled()


@pytest.mark.parametrize("fate", ["killed", pytest.param("frozen", marks=long_form)])
def test_a_dead_servers_draft_is_recovered_and_a_living_ones_is_left(
        start_shared, database, tmp_path, fate):
    dying, living = start_shared(), start_shared()
    with connect(living) as visitor:
        rules, seed = visitor.ask_daily(TODAY)
    tower, log, keys = f"ascent:{seed}@{rules}", tmp_path / "climb.txt", []
    for variant in (1, 2):
        replay("bot", tower, "-o", log, "--seconds", 60, "--variant", variant)
        keys.append(ticks_of(log.read_text()))
    with connect(dying, name="Ada") as ada, connect(living, name="Bo") as bo, ExitStack() as thaw:
        climbs = {ada: keys[0], bo: keys[1]}
        began, sent = time.monotonic(), {ada: 0, bo: 0}

        def climb_until(condition, *players):
            """Keeps their runs up with the clock."""
            def has_come():
                for player in players:
                    due = int((time.monotonic() - began) * 60)
                    player.send_keys(climbs[player][sent[player]:due])
                    sent[player] = due
                return condition()
            wait_for(has_come, "the drafts")

        def drafts():
            return database.sql("SELECT name FROM drafts JOIN players ON id = player ORDER BY 1")

        for player in (ada, bo):
            player.start_live(tower, daily=True)
        climb_until(lambda: drafts() == ["Ada", "Bo"], ada, bo)
        if fate == "killed":
            dying.stop(signal.SIGKILL)
        else:
            dying.process.send_signal(signal.SIGSTOP)
            thaw.callback(dying.process.send_signal, signal.SIGCONT)
        newcomer = start_shared()
        assert drafts() == ["Ada", "Bo"]

        if not IS_LONG_FORM:  # as the others would in the end
            database.sql("DELETE FROM servers WHERE id IN (SELECT server FROM drafts "
                         "JOIN players ON id = player WHERE name = 'Ada')")
        climb_until(lambda: all(board_of(each, "daily") for each in (living, newcomer)), bo)
        assert drafts() == ["Bo"]
        assert [name for _, name, _ in board_of(newcomer, "daily")] == ["Ada"]

        bo.send(bytes([LIVE_END]) + varint(bo.request) + bytes([ABANDONED]))
        assert read_verdict(bo.skip_to(DAILY_VERDICT))
    dying.stop()  # one that thaws hands in what it had of the run, which may be more
    assert drafts() == []
    wait_for(lambda: sorted(name for _, name, _ in board_of(newcomer, "daily")) == ["Ada", "Bo"],
             "the other server's run")
    assert database.sql("SELECT DISTINCT count(*) FROM runs GROUP BY hash") == ["1"]
