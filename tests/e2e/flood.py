"""Badly behaved clients, for a server of your own on 127.0.0.1. Each kind has a process, and
loopback addresses, to itself. They stop when standard input ends, or after SECONDS.

usage: flood.py GAME_PORT WEB_PORT SECONDS [ADDRESSES_FOR_EACH_KIND]"""

import itertools
import random
import select
import socket
import sys
import tempfile
import time
import zlib
from collections import deque
from contextlib import suppress
from multiprocessing import Process
from pathlib import Path

from uploader import ASK_RUN, Uploader, content_of
from web_socket import Socket, SocketPlayer
from wire import PROBE, MAGIC, Frames

LONGEST_UPLOAD = 3 << 20
HELD = 400  # connections that a kind keeps open: more than one address is allowed
PATIENCE = 0.5  # the wire client never sends again, so it gives up on a lost datagram
TURNED_AWAY = (OSError, TypeError)


class Flood:
    """Each of KINDS is one act from one address. What it returns is held open."""

    def __init__(self, game_port, web_port):
        self.game, self.web = ("127.0.0.1", game_port), ("127.0.0.1", web_port)
        self.address = "%s:%d" % self.game
        self.socket_url = "ws://%s:%d/socket" % self.web
        self.dice = random.Random(4)
        self.squeezed_zeros = zlib.compress(bytes(64 << 20))
        with tempfile.TemporaryDirectory() as folder:
            self.six_hours = content_of("course classic:1\n1296000 none\n", Path(folder))
        owner = Uploader(self.address)
        owner.submit(self.six_hours)
        _, self.big_run = owner.verdict()

    def join(self, source):
        """Over either transport."""
        if self.dice.random() < 0.5:
            return SocketPlayer(self.socket_url, source=source, patience=PATIENCE)
        return Uploader(self.address, source=source, patience=PATIENCE)

    def junk(self, source):
        """Noise, probes, and noise that starts as a connect request does."""
        heads = [b"", PROBE.pack(MAGIC, 2, 0, 7, 0, 0), b"\x8f\xff\0\0\x82\xff\0\1"]
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.bind((source, 0))
            for _ in range(200):
                tail = self.dice.randbytes(self.dice.choice([0, 44, 1200, 4000]))
                sender.sendto(self.dice.choice(heads) + tail, self.game)

    def half_open(self, source):
        return Frames(self.address, source=source, patience=PATIENCE)

    def half_request(self, source):
        visitor = socket.create_connection(self.web, PATIENCE, (source, 0))
        visitor.send(b"GET / HTTP/1.1\r\nHost: ")
        return visitor

    def idle_socket(self, source):
        """It never logs in."""
        return Socket(self.socket_url, source=source, patience=PATIENCE)

    def bad_frames(self, source):
        """Noise, pings, a message that never ends, and one of an absurd length."""
        client = SocketPlayer(self.socket_url, source=source, patience=PATIENCE)
        client.socket.sendall(self.dice.choice([
            self.dice.randbytes(4000), (b"\x89\x80" + bytes(4)) * 20000,
            b"\x02\xfe\x3f\xff" + bytes(4 + 0x3fff), b"\x82\xff\x7f" + bytes(4000)]))
        return client

    def oversized(self, source):
        self.join(source).submit(b"x", size=self.dice.choice([LONGEST_UPLOAD + 1, (1 << 32) - 1]))

    def unfinished(self, source):
        client = self.join(source)
        client.submit(bytes(LONGEST_UPLOAD - 1), size=LONGEST_UPLOAD)
        return client

    def compressed(self, source):
        """Little to send and much to do: a deflate stream, and runs of six hours."""
        client = self.join(source)
        for content in [self.squeezed_zeros] + [self.six_hours] * 8:
            client.submit(content)
        return client

    def deaf(self, source):
        client = self.join(source)
        for _ in range(50):
            client.ask(ASK_RUN, self.big_run)
        return client

    KINDS = [junk, half_open, half_request, idle_socket, bad_frames, oversized, unfinished,
             compressed, deaf]

    def repeat(self, kind, sources, seconds):
        held, end = deque(maxlen=HELD), time.monotonic() + seconds
        turns = itertools.cycle(sources)
        while time.monotonic() < end:
            with suppress(*TURNED_AWAY):
                held.append(kind(self, next(turns)))
            time.sleep(0.002)


def main(game_port, web_port, seconds, addresses=1):
    flood, processes = Flood(game_port, web_port), []
    for network, kind in enumerate(Flood.KINDS):
        sources = [f"127.0.{network}.{2 + each}" for each in range(addresses)]
        processes.append(Process(target=flood.repeat, args=(kind, sources, seconds), daemon=True))
        processes[-1].start()
    print("flooding", flush=True)
    select.select([sys.stdin], [], [], seconds)
    return any(process.exitcode for process in processes)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
