"""Runs the built programs as their users do."""

import json
import os
import select
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("GHOSTCLIMB_BIN", ROOT / "build" / "bin")).resolve()
PATIENCE = 60  # seconds; only a hang should ever reach it


def run(program, *arguments, status=0, **options):
    """Runs a program to its end and checks its exit status, unless that is None."""
    options.setdefault("encoding", "utf-8")
    options.setdefault("timeout", PATIENCE)
    done = subprocess.run([BIN / program, *map(str, arguments)], capture_output=True, **options)
    assert status is None or done.returncode == status, (done.returncode, done.stdout, done.stderr)
    return done


def call(*command, **options):
    """Runs any other command, which must succeed, and returns all that it printed."""
    options.setdefault("timeout", 3 * PATIENCE)
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def replay(*arguments, **options):
    return run("ghostclimb-replay", *arguments, **options)


def replay_json(*arguments, **options):
    lines = replay(*arguments, "--json", **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def wait_for(condition, what):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@contextmanager
def reserved_port():
    """A TCP port on loopback that a program may listen on, and that no other test is given."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


class Server:
    """A real server on loopback. Started again, it keeps its data and its game port."""

    def __init__(self, data, *arguments, launcher=()):
        self.launcher = launcher
        self.program = BIN / "ghostclimb-server"
        self.data = Path(data)
        self.log = self.data.with_suffix(".log")
        self.arguments = [str(argument) for argument in arguments]
        self.address = "127.0.0.1:0"
        self.process = None

    def start(self):
        command = [*self.launcher, self.program, "--data", self.data,
                   "--listen", self.address, "--http", "127.0.0.1:0", *self.arguments]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "no ready line"
        words = self.process.stdout.readline().split()
        assert words[:1] == ["ready"], self.log.read_text()
        self.ready = dict(word.split("=", 1) for word in words[1:])
        self.address, self.key = self.ready["game"], self.ready["key"]
        self.url = f"http://{self.ready['http']}"
        return self

    def stop(self, how=signal.SIGTERM):
        process, self.process = self.process, None
        if process:
            process.send_signal(how)
            process.communicate(timeout=PATIENCE)
            expected = -how if how == signal.SIGKILL else 0
            assert process.returncode == expected, self.log.read_text()

    def admin(self, *arguments, **options):
        return run("ghostclimb-server", "admin", "--data", self.data, *arguments, **options)
