"""Waves of new players on new boards leave the server the size that it was.

The long form: GHOSTCLIMB_SOAK_SECONDS=1200 pytest -s test_soak.py"""

import os
import time
from collections import namedtuple

from programs import PATIENCE, replay_json, run, wait_for
from vitals import descriptors, file_mib, get, is_sanitized, memory_mib, metrics
from web_socket import socket_url

SECONDS = int(os.environ.get("GHOSTCLIMB_SOAK_SECONDS", 6))
WAVE_SECONDS = max(1, SECONDS // 60)
PAGE_CACHE_MIB = 16  # fills as the database grows
CHECKPOINT_MIB = 4  # the log is written back when it has grown by this
ALLOCATOR_SLACK_MIB = 3

Sample = namedtuple("Sample", "seconds runs memory descriptors log database")


def wave(server, number):
    course = f"{('rush', 'classic')[number % 2]}:{1000 * number}"
    run("ghostclimb-load", "--server", server.address, "--server", socket_url(server),
        "--course", course, "--seconds", WAVE_SECONDS, "--run-seconds", min(WAVE_SECONDS, 10),
        "--live", 40, "--readers", 10, "--downloaders", 5, "--uploaders", 80,
        "--uploads", 4 * WAVE_SECONDS, status=None, timeout=WAVE_SECONDS + 3 * PATIENCE)
    get(f"{server.url}/")
    get(f"{server.url}/boards/{course}")
    for row in replay_json("board", course, "--server", server.address, "--limit", 10):
        get(f"{server.url}/runs/{row['run']}")
    server.admin("status")


def sample(server, seconds):
    wait_for(lambda: metrics(server)["ghostclimb_peers"] == 0, "the players to leave")
    runs = int(metrics(server)["ghostclimb_store_runs_total"])
    return Sample(round(seconds), runs, round(memory_mib(server), 1), descriptors(server),
                  round(file_mib(server, "ghostclimb.db-wal"), 1),
                  round(file_mib(server, "ghostclimb.db"), 1))


def test_memory_descriptors_and_the_log_stay_flat(start_server):
    # The table of copies has a fixed size. A small one is full early, and then has to make room.
    server = start_server("--metrics", "127.0.0.1:0", "--set", "limits.copy_memory_mib=1")
    samples, start = [], time.monotonic()
    while time.monotonic() - start < SECONDS or len(samples) < 4:
        wave(server, len(samples))
        samples.append(sample(server, time.monotonic() - start))
        print(samples[-1], flush=True)

    half = len(samples) // 2
    early, late = (Sample(*map(max, zip(*part))) for part in (samples[:half], samples[half:]))
    assert late.runs > 1.5 * early.runs > 0
    assert min(each.descriptors for each in samples[-2:]) <= early.descriptors
    assert late.log <= max(early.log, CHECKPOINT_MIB) + CHECKPOINT_MIB
    cache_growth = max(0, min(late.database + late.log, PAGE_CACHE_MIB) - early.database)
    assert is_sanitized(server) or late.memory <= early.memory + cache_growth + ALLOCATOR_SLACK_MIB
