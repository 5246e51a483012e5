"""Three servers on one database, players who keep count of what they are told, and the check that
servers, database and players agree."""

import io
import itertools
import random
import subprocess
import threading
from collections import Counter, namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from postgres import PROGRAMS
from programs import BIN, PATIENCE, Server, reserved_port, wait_for
from uploader import STORED, VERDICT, content_of, read_blob, read_varint
from web_fixtures import api
from web_socket import SocketPlayer, socket_url

DUPLICATE, NOT_BEST, REFUSED, RETRY = range(1, 5)
TOWERS = [f"rush:{seed}@1" for seed in range(1, 5)]
WITNESSES = 6
WRITERS_LOCK = 1198015340

Verdict = namedtuple("Verdict", "status run is_for_event")


def read_whole_verdict(fields):
    status = read_varint(fields)
    read_blob(fields), read_blob(fields), read_varint(fields)  # why, and the tick
    if status in (REFUSED, RETRY):
        return Verdict(status, None, False)
    run = fields.read(16).hex()
    return Verdict(status, run, b"event:" in fields.read())


def next_verdict(player):
    """With the number of its request."""
    while message := player.receive():
        if message[0] == VERDICT:
            fields = io.BytesIO(message[1:])
            return read_varint(fields), read_whole_verdict(fields)
    raise ConnectionError("the server has closed the connection")


def connect(server, **options):
    return closing(SocketPlayer(socket_url(server), **options))


@contextmanager
def holding(database, statement):
    """Keeps the locks that a statement takes."""
    command = [PROGRAMS / "psql", *database.cluster.as_superuser(), "-XAtq", "-d", database.name]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as psql:
        print(f"BEGIN; {statement}; SELECT 'held';", file=psql.stdin, flush=True)
        assert "held\n" in psql.stdout
        yield


class Fleet:
    """Use it in a `with`, which starts the servers. `urls` has each one's way to the database."""

    def __init__(self, database, folder, urls=None):
        self.database, self.folder, self.urls = database, folder, urls or [database.url] * 3
        self.promised = set()  # the runs that a player was told are in the database
        self.called_stored = []
        self.setbacks = 0
        self.verdict_came = threading.Semaphore(0)

    def __enter__(self):
        with ExitStack() as stack, ThreadPoolExecutor() as threads:
            self.servers = []
            for number, url in enumerate(self.urls):
                # Reserved, so that no other test's server is ever where a dead one was.
                site = f"127.0.0.1:{stack.enter_context(reserved_port())}"
                self.servers.append(Server(self.folder / f"server{number}", "--http", site,
                                           "--set", f"store.url={url}?application_name={number}"))
                stack.callback(self.servers[-1].stop)
            list(threads.map(Server.start, self.servers))
            self.cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.cleanup.close()

    @cached_property
    def climbs(self):
        """Three runs on each tower, from worst to best."""
        return [[content_of(f"course {tower}\n{ticks} jump\n", self.folder) for ticks in (2, 5, 9)]
                for tower in TOWERS]

    def send_outbox(self, key, outbox, server):
        with connect(server, key=key, patience=2) as player:
            sent = {player.submit(content): content for content in outbox}
            for _ in range(len(sent)):
                request, verdict = next_verdict(player)
                assert verdict.status != REFUSED
                if verdict.status in (STORED, DUPLICATE):
                    self.promised.add(verdict.run)
                if verdict.status == STORED:
                    self.called_stored.append(verdict.run)
                if verdict.status != RETRY:
                    outbox.remove(sent[request])
                    self.verdict_came.release()

    def deliver(self, outbox, servers):
        """As a new player's game does, it keeps each run until it has a final verdict."""
        key, turns = Ed25519PrivateKey.generate(), itertools.cycle(servers)

        def is_delivered():
            with suppress(OSError):
                self.send_outbox(key, outbox, next(turns))
            self.setbacks += bool(outbox)
            return not outbox

        wait_for(is_delivered, "a server to take runs")

    def witness(self, number, dice, enough):
        """Ever more slowly, so that a long fault does not make long boards."""
        for players in itertools.count():
            runs = [each[n] for each in self.climbs for n in sorted(dice.sample(range(3), 2))]
            self.deliver(runs, self.servers[number:] + self.servers[:number])
            if enough.wait(0.002 * players**2):
                return

    @contextmanager
    def crowd(self):
        addresses = [word for each in self.servers for word in ("--server", each.address)]
        command = [BIN / "ghostclimb-load", *addresses, "--seconds", "30", "--run-seconds", "1",
                   "--uploaders", "9", "--uploads", "30", "--live", "9", "--flat-out"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as load:
            try:
                assert any(b"are on the server" in line for line in load.stderr)
                yield
            finally:
                load.kill()

    @contextmanager
    def under_load(self, dice):
        """The body comes in the thick of it. Afterwards, every witness has all its verdicts."""
        self.verdict_came, enough = threading.Semaphore(0), threading.Event()
        with self.crowd(), ThreadPoolExecutor(WITNESSES) as threads:
            witnesses = [threads.submit(self.witness, n % 3, random.Random(dice.random()), enough)
                         for n in range(WITNESSES)]
            try:
                for _ in range(dice.randint(1, 60)):
                    assert self.verdict_came.acquire(timeout=PATIENCE)
                yield
            finally:
                enough.set()
            for each in witnesses:
                each.result()

    def wait_until_each_stores(self, servers=None):
        for server in servers or self.servers:
            self.deliver([self.climbs[0][0]], [server])

    def boards_in_database(self, names):
        rows = self.database.sql("""
            SELECT boards.name, rank() OVER (PARTITION BY board ORDER BY sort, run),
                   players.name, encode(hash, 'hex')
            FROM (SELECT DISTINCT ON (board, player) * FROM entries
                  WHERE board IN (SELECT id FROM boards WHERE name = ANY ('{%s}'))
                    AND player IN (SELECT id FROM players WHERE NOT banned)
                  ORDER BY board, player, sort, run) AS best
            JOIN boards ON boards.id = board JOIN runs ON runs.id = run
            JOIN players ON players.id = best.player ORDER BY 1, 2""" % ",".join(names))
        boards = {name: [] for name in names}
        for board, rank, player, run in (row.split("|") for row in rows):
            boards[board].append((int(rank), player, run))
        return boards

    def assert_boards_agree(self, names=TOWERS):
        """Returns them. A server learns of another's commit a moment after it."""
        def agreed():
            expected = self.boards_in_database(names)
            shown = ({name: board_of(each, name) for name in names} for each in self.servers)
            return all(boards == expected for boards in shown) and expected

        return wait_for(agreed, "every server's boards to be the database's")

    def assert_nothing_is_lost_or_doubled(self):
        kept = Counter(self.database.sql("SELECT encode(hash, 'hex') FROM runs"))
        assert self.promised and not self.promised - kept.keys()
        assert max(kept.values()) == max(Counter(self.called_stored).values()) == 1
        self.assert_boards_agree(self.database.sql("SELECT name FROM boards"))
        verified = self.servers[0].admin("reverify", timeout=10 * PATIENCE).stdout
        assert verified == f"{len(kept)} verified, 0 failed\n"
        print(f"{len(self.promised)} runs followed, among {len(kept)} stored; "
              f"{self.setbacks} times, some had to be sent again")


def board_of(server, name):
    """All its rows, or None if they are not as many as it says."""
    rows = []
    while True:
        page = api(server, f"/boards/{name}?limit=1000&offset={len(rows)}")
        rows += [(row["rank"], row["name"], row["run"]) for row in page["entries"]]
        if len(page["entries"]) < 1000:
            return rows if len(rows) == page["total"] else None
