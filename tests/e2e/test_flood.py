"""Honest players beside a flood, with the default limits applied to loopback addresses.
tools/bench/bench_flood.c measures how long they wait.

The long form: GHOSTCLIMB_FLOOD_SECONDS=60 GHOSTCLIMB_FLOOD_ADDRESSES=16 pytest -s test_flood.py"""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from programs import PATIENCE, run, wait_for
from vitals import MIB, get, is_sanitized, memory_mib, metrics
from web_socket import socket_url

SECONDS = int(os.environ.get("GHOSTCLIMB_FLOOD_SECONDS", 3))
ADDRESSES = int(os.environ.get("GHOSTCLIMB_FLOOD_ADDRESSES", 1))
MEMORY_CAP_MIB = 700  # as docs/hosting.md states it
ADDRESS_QUEUE_MIB, SERVER_QUEUE_MIB, ASSURED_MIB = 16, 64, 1 / 64
QUEUEING_KINDS = 3  # unfinished, compressed and deaf
LIMITS_THAT_BITE = ["ghostclimb_dropped_datagrams_total", "ghostclimb_limited_total",
                    "ghostclimb_dismissed_total", "ghostclimb_failed_logins_total"]
if ADDRESSES == 1:  # spread over many, the idle connections are within each one's limit
    LIMITS_THAT_BITE += ["ghostclimb_http_refused_connections_total",
                         "ghostclimb_refused_sockets_total"]


@contextmanager
def flood(server):
    ports = [server.ready[listener].split(":")[1] for listener in ("game", "http")]
    command = [sys.executable, Path(__file__).with_name("flood.py"), *ports,
               str(SECONDS + 3 * PATIENCE), str(ADDRESSES)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"flooding\n"
        yield
    assert process.returncode == 0


def test_a_flood_costs_honest_players_no_run_and_the_server_bounded_memory(start_server):
    server = start_server("--metrics", "127.0.0.1:0", "--set", "limits.loopback=yes")
    with flood(server):
        wait_for(lambda: all(map(metrics(server).get, LIMITS_THAT_BITE)), "each limit to bite")
        report = run("ghostclimb-load", "--server", server.address, "--server", socket_url(server),
                     "--seconds", SECONDS, "--uploaders", 10, "--uploads", SECONDS,
                     "--readers", 2, "--downloaders", 2, timeout=SECONDS + PATIENCE).stdout
        assert "rush:1" in get(f"{server.url}/boards/rush:1")
        figures = metrics(server)
    queued_mib, peak_mib = figures["ghostclimb_queued_bytes"] / MIB, memory_mib(server, "VmHWM")
    print(report, f"queued {queued_mib:.0f} MiB, peak {peak_mib:.0f} MiB")

    assert "stored=0 " not in report
    allowed_mib = min(QUEUEING_KINDS * ADDRESSES * ADDRESS_QUEUE_MIB, SERVER_QUEUE_MIB)
    assert queued_mib <= allowed_mib + figures["ghostclimb_peers"] * ASSURED_MIB
    assert is_sanitized(server) or peak_mib < MEMORY_CAP_MIB
