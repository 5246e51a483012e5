"""What the benchmarks in Python share."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


def report(what: str, value: float, unit: str, most: float = 0, least: float = 0) -> None:
    """In the columns of bench_report()."""
    line = f"{what:<62} {value:10.{2 if value < 100 else 0}f} {unit:<11}"
    if most or least:
        sign, margin = ("<=", most / value) if most else (">=", value / least)
        line += f" target {sign} {most or least:<6g} {margin:7.2f}x{' MISSED' * (margin < 1)}"
    print(line, flush=True)


@dataclass
class Server:
    pid: int
    game: str
    web_port: int


@contextmanager
def serve(programs: Path, data: Path, *settings: str) -> Iterator[Server]:
    """On loopback. `settings` are KEY=VALUE."""
    options = ["--listen=127.0.0.1:0", "--http=127.0.0.1:0",
               *(f"--set={setting}" for setting in ("server.log_level=error", *settings))]
    with subprocess.Popen([programs / "ghostclimb-server", "--data", data, *options],
                          stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            ready = dict(word.split("=", 1) for word in server.stdout.readline().split()[1:])
            yield Server(server.pid, ready["game"], int(ready["http"].split(":")[-1]))
        finally:
            server.terminate()
