#!/usr/bin/python3
"""Two servers on one PostgreSQL, which holds a million runs and flushes each commit. The players
and the database share the machine with them.

usage: bench_shared.py BIN_FOLDER"""

import json
import os
import random
import re
import select
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import Process
from pathlib import Path

from bench import Server, report, serve

PROGRAMS = Path(sys.argv[1]).resolve()
COURSE = "rush:1"
DELAY_S = 0.001  # each way
UPLOADS = 32  # by each player, a seed apart
LIVE = 12000
RESULTS = 200
# The rate limits are for people, and would be all that is measured.
UNLIMITED = [f"peer.{limit}=0" for limit in ("submissions", "requests", "boards", "ticks",
                                             "messages", "download_kib", "stored_kib")]


def output(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def database_url(port: int) -> str:
    return f"postgresql://127.0.0.1:{port}/postgres"  # libpq takes the rest from the environment


def relay_late(listener: socket.socket, port: int) -> None:
    """Passes bytes between the listener's connections and the port, each after DELAY_S."""
    partners: dict[socket.socket, socket.socket] = {}
    waiting: deque[tuple[float, socket.socket, bytes]] = deque()
    while True:
        timeout = max(waiting[0][0] - time.monotonic(), 0) if waiting else None
        for source in select.select([listener, *partners], [], [], timeout)[0]:
            if source is listener:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                partners |= {near: far, far: near}
                for end in near, far:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            elif data := source.recv(1 << 20):
                waiting.append((time.monotonic() + DELAY_S, partners[source], data))
            else:
                del partners[source]
        while waiting and waiting[0][0] <= time.monotonic():
            _, target, data = waiting.popleft()
            if target in partners:
                target.sendall(data)


@contextmanager
def delayed(port: int) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relay = Process(target=relay_late, args=(listener, port))
        relay.start()
        try:
            yield listener.getsockname()[1]
        finally:
            relay.kill()


@contextmanager
def serve_shared(scratch: Path, port: int, count: int) -> Iterator[list[Server]]:
    with ExitStack() as stack:
        settings = [f"store.url={database_url(port)}", *UNLIMITED]
        servers = [stack.enter_context(serve(PROGRAMS, scratch / f"server{number}", *settings))
                   for number in range(count)]
        for server in servers:  # so that it has loaded the boards
            count_rows(server, COURSE)
            count_rows(server, "event:cup1:1")
        yield servers


def count_rows(server: Server, course: str) -> int:
    address = f"http://127.0.0.1:{server.web_port}/api/boards/{course}?limit=1"
    with urllib.request.urlopen(address) as page:
        return int(json.load(page)["total"])


def cpu_seconds(*pids: int | str) -> float:
    fields = [Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split() for pid in pids]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def database_cpu_seconds() -> float:
    query = "SELECT pid FROM pg_stat_activity WHERE application_name = 'ghostclimb'"
    return cpu_seconds(*output("psql", "-XAtc", query).split())


def load_command(servers: list[Server], *options: str) -> list[str]:
    return [str(PROGRAMS / "ghostclimb-load"), f"--course={COURSE}", *options,
            *(f"--server={server.game}" for server in servers)]


def measure_storing(servers: list[Server], what: str, least: float) -> None:
    pids = [server.pid for server in servers]
    before = cpu_seconds(*pids), database_cpu_seconds()
    text = output(*load_command(servers, "--uploaders=500", f"--uploads={UPLOADS}", "--flat-out",
                                "--seconds=20"))
    used = cpu_seconds(*pids) - before[0], database_cpu_seconds() - before[1]
    verdicts = re.search(r"upload verdicts +(\d+) +([\d.]+) .*stored=(\d+)", text, re.DOTALL)
    assert verdicts, text
    answered, rate, stored = map(float, verdicts.groups())
    report(f"60 s runs stored in an event, {what}", rate * stored / answered, "a second",
           least=least)
    report("  for each CPU-second of the servers", stored / used[0], "runs")
    report("  for each CPU-second of the database's connections", stored / used[1], "runs")


def measure_live(server: Server) -> None:
    """Two thirds are on WebSockets. Only a stretch in the middle counts, when all are climbing."""
    socket_option = f"--server=ws://127.0.0.1:{server.web_port}/socket"
    command = load_command([server], socket_option, socket_option, f"--live={LIVE}", "--seconds=30")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as load:
        assert load.stderr and any(b"are on the server" in line for line in load.stderr)
        time.sleep(10)
        before = cpu_seconds(server.pid), database_cpu_seconds()
        time.sleep(15)
        used = cpu_seconds(server.pid) - before[0], database_cpu_seconds() - before[1]
        text = load.communicate()[0].decode()
    assert load.returncode == 0, text
    report(f"{LIVE:,} live players on one server: its CPU", used[0] / 15, "cores", 1)
    report("  the database's connections", used[1] / 15, "cores")


def time_one_result(scratch: Path, servers: list[Server], course: str) -> float:
    """From the verdict on one server to the row on the other's site, which had the page cached."""
    run = scratch / "run.ghost"
    output(PROGRAMS / "ghostclimb-replay", "bot", course, "-o", run, "--seconds=20")
    command = [PROGRAMS / "ghostclimb-replay", "submit", run, f"--server={servers[0].game}",
               f"--profile={scratch / 'profile'}"]
    assert count_rows(servers[1], course) == 0
    with subprocess.Popen(["stdbuf", "-oL", *map(str, command)], stdout=subprocess.PIPE) as submit:
        assert submit.stdout and b"stored" in submit.stdout.readline()
        stored_at = time.monotonic()
        while count_rows(servers[1], course) == 0:
            time.sleep(0.002)
        return time.monotonic() - stored_at


def measure_spread(scratch: Path, servers: list[Server]) -> None:
    seeds = random.sample(range(2, 1 << 30), RESULTS)
    waits = [time_one_result(scratch, servers, f"classic:{seed}") for seed in seeds]
    report("a result shows on the other server, among 1,220 players: p50",
           statistics.median(waits) * 1000, "ms")
    report("  p99", statistics.quantiles(waits, n=100, method="inclusive")[-1] * 1000, "ms", 200)


def measure_spread_under_load(scratch: Path, servers: list[Server]) -> None:
    command = load_command(servers, "--live=1000", "--uploaders=200", "--readers=20",
                           "--seconds=600")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as load:
        try:
            players = count_rows(servers[0], COURSE)
            while count_rows(servers[0], COURSE) < players + 100:
                time.sleep(0.2)
            measure_spread(scratch, servers)
        finally:
            load.kill()


def fill(scratch: Path, port: int) -> None:
    data = scratch / "filled"
    output(PROGRAMS / "fill-data", data)
    with serve(PROGRAMS, data):  # which makes its key
        pass
    admin = [PROGRAMS / "ghostclimb-server", "admin", "--data", data]
    for seed in range(1, UPLOADS + 1):
        output(*admin, "event", "create", f"cup{seed}", f"--course=rush:{seed}", "--from=now",
               time.strftime("--until=%FT%TZ", time.gmtime(time.time() + 86400)))
    began = time.monotonic()
    output(*admin, "move-to", database_url(port))
    report("admin move-to", time.monotonic() - began, "s")
    output("psql", "-Xq", "-c", "VACUUM ANALYZE", "-c", "CHECKPOINT")
    os.sync()


def measure(port: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        fill(scratch, port)
        with serve_shared(scratch, port, 1) as servers:
            measure_storing(servers, "one server", 0)
            measure_live(servers[0])
        with serve_shared(scratch, port, 2) as servers:
            measure_storing(servers, "two servers", 3000)
            measure_spread_under_load(scratch, servers)
        with delayed(port) as late_port, serve_shared(scratch, late_port, 2) as servers:
            measure_storing(servers, "two servers, 1 ms each way", 1000)


def main() -> int:
    if sys.argv[2:] == ["--in-cluster"]:
        measure(int(os.environ["PGPORT"]))
        return 0
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return subprocess.call(["pg_virtualenv", "-t", "-o", "fsync=on", "-o", "ssl=off", "-i",
                            "--encoding=UTF8 --locale=C.UTF-8", *sys.argv, "--in-cluster"],
                           env=os.environ | {"PGPORT": str(port)})


if __name__ == "__main__":
    sys.exit(main())
