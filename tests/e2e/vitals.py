"""What an operator can see of a running server from outside."""

import os
from pathlib import Path
from urllib.request import urlopen

from programs import PATIENCE

MIB = 1 << 20


def get(url):
    with urlopen(url, timeout=PATIENCE) as answer:
        return answer.read().decode()


def metrics(server):
    lines = get(f"http://{server.ready['metrics']}/metrics").splitlines()
    return {line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"}


def memory_mib(server, kind="VmRSS"):
    """Resident memory now, or with VmHWM at its peak."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split(f"{kind}:")[1].split()[0]) / 1024


def is_sanitized(server):
    """ASan keeps freed memory, so the size of such a server says nothing."""
    return b"__asan_init" in Path(f"/proc/{server.process.pid}/exe").read_bytes()


def descriptors(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def file_mib(server, name):
    return (server.data / name).stat().st_size / MIB
