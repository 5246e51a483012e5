#!/usr/bin/python3
"""Opens links to the game in headless Chromium, over a slow line and with a slow processor.

usage: bench_browser.py BIN_FOLDER"""

import json
import os
import queue
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from bench import report, serve

BYTES_A_SECOND = 9e6 / 8
ROUND_TRIP_S = 0.06
CPU_SLOWDOWN = 4
VISITS = 3
GHOSTS = 100
FRAMES = 180
PATIENCE_S = 30

# Runs before the page's own scripts. A frame is playable once it has asked for the first key.
WATCH_FRAMES = """
    const bench = window.bench = {frames: [], playable: 0, answer: 0, messages: 0};
    let waiting = false, pressed = -1;
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        waiting ||= text.includes("to start");
        fillText.call(this, text, ...place);
    };
    addEventListener("keydown", () => pressed = waiting ? bench.frames.length : -1, true);
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", () => bench.messages++);
        }
    };
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (frame) => request((time) => {
        const start = performance.now();
        waiting = false;
        frame(time);
        bench.frames.push(performance.now() - start);
        bench.playable ||= waiting ? performance.now() : 0;
        if (pressed >= 0 && !waiting) {
            bench.answer = bench.frames.length - pressed;
            pressed = -1;
            CanvasRenderingContext2D.prototype.fillText = fillText; // watching takes time too
        }
    });"""

SET_CROWD = f"""new Promise((done) => indexedDB.open("ghostclimb /").onsuccess = ({{target}}) => {{
    const bytes = new Uint8Array(Uint32Array.of({GHOSTS}).buffer);
    target.result.transaction("records", "readwrite").objectStore("records")
        .put({{shelf: "settings", name: "crowd", bytes, timeMs: 0}}).transaction.oncomplete = done;
}}).then(Boolean)"""


class SlowLine:
    """A TCP proxy, so that all that the browser asks for is slowed and counted: headers, the socket
    and the workers' requests too. A new connection costs a round trip."""

    def __init__(self, port: int) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.downloads: list[tuple[float, int]] = []  # when each piece arrived, and its bytes
        self.free_at = {"up": 0.0, "down": 0.0}
        self.lock = threading.Lock()
        self.start(lambda: self.accept(port))

    @staticmethod
    def start(work: Callable[[], None]) -> None:
        threading.Thread(target=work, daemon=True).start()

    def accept(self, port: int) -> None:
        while True:
            browser, _ = self.listener.accept()
            server = socket.create_connection(("127.0.0.1", port))
            self.carry(browser, server, "up", time.time() + ROUND_TRIP_S)
            self.carry(server, browser, "down", 0)

    def carry(self, source: socket.socket, sink: socket.socket, way: str, opens_at: float) -> None:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        under_way: queue.Queue[tuple[float, bytes]] = queue.Queue()

        def take() -> None:
            with suppress(OSError):
                while piece := source.recv(8192):
                    with self.lock:
                        start = max(time.time(), opens_at, self.free_at[way])
                        self.free_at[way] = start + len(piece) / BYTES_A_SECOND
                        under_way.put((self.free_at[way] + ROUND_TRIP_S / 2, piece))
            under_way.put((0, b""))

        def deliver() -> None:
            with suppress(OSError):
                for due, piece in iter(under_way.get, (0, b"")):
                    time.sleep(max(due - time.time(), 0))
                    if way == "down":
                        self.downloads.append((time.time(), len(piece)))
                    sink.sendall(piece)
                sink.shutdown(socket.SHUT_WR)

        self.start(take)
        self.start(deliver)

    def kilobytes(self, start: float, end: float) -> float:
        return sum(size for when, size in self.downloads if start <= when <= end) / 1000


class Chromium:
    """A new profile with one tab, driven by the DevTools protocol, on descriptors 3 and 4."""

    def __init__(self, profile: Path) -> None:
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-sync", "--disable-background-networking", "--disable-component-update",
                 "--remote-debugging-pipe", f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" about:blank 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=WATCH_FRAMES)
        self.call("Emulation.setDeviceMetricsOverride", width=1280, height=720,
                  deviceScaleFactor=1, mobile=False)

    def call(self, method: str, **parameters: object) -> Any:
        assert self.process.stdin and self.process.stdout
        request = {"id": 1, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                self.unread += self.process.stdout.read(65536) or sys.exit("Chromium has ended")
            text, self.unread = self.unread.split(b"\0", 1)
            if "id" in (answer := json.loads(text)):
                return answer["result"] if "result" in answer else sys.exit(str(answer))

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        return answer["result"].get("value")

    def wait_for(self, script: str) -> Any:
        deadline = time.monotonic() + PATIENCE_S
        while not (value := self.evaluate(script)):
            if time.monotonic() > deadline:
                sys.exit(f"gave up waiting for {script}")
            time.sleep(0.1)
        return value

    def slow_down(self, factor: int) -> None:
        self.call("Emulation.setCPUThrottlingRate", rate=factor)

    def open(self, link: str) -> tuple[float, float]:
        """Returns the Unix times at which it was opened, and became playable."""
        self.call("Page.navigate", url="about:blank")
        self.slow_down(CPU_SLOWDOWN)
        self.call("Page.navigate", url=link)
        playable_ms = self.wait_for("window.bench?.playable")
        opened_ms = self.evaluate("performance.timeOrigin")
        return opened_ms / 1000, (opened_ms + playable_ms) / 1000

    def press(self, code: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, code=code)

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


def measure_visits(browser: Chromium, port: int, query: str) -> None:
    """Each line has a port, and so an origin, of its own, of which the browser has nothing yet."""
    sizes, totals, cold, warm = [], [], [], []
    for _ in range(VISITS):
        line = SlowLine(port)
        opened, playable = browser.open(f"{line.url}/play?{query}")
        cold.append(playable - opened)
        sizes.append(line.kilobytes(opened, playable))
        browser.slow_down(1)
        browser.wait_for("caches.match(location.pathname).then(Boolean)")
        totals.append(line.kilobytes(opened, time.time()))
        opened, playable = browser.open(f"{line.url}/play?{query}")
        warm.append(playable - opened)
    print(f"a link to a {query.split('=')[0]}")
    report("  on the wire before the first jump", max(sizes), "KB", 350)
    report("    with the sounds, and all that playing offline needs", max(totals), "KB")
    report(f"  to a playable frame, cold, median of {VISITS}", statistics.median(cold), "s", 1.5)
    report(f"  to a playable frame, warm, median of {VISITS}", statistics.median(warm), "s", 0.4)


def measure_frames(browser: Chromium, port: int) -> None:
    """At the foot of the tower, where all ghosts are in view at once."""
    link = f"http://127.0.0.1:{port}/play?course=rush:1"
    browser.open(link)
    browser.evaluate(SET_CROWD)
    browser.open(link)
    browser.wait_for(f"bench.messages > {GHOSTS} && bench.frames.length > 30")
    first = browser.evaluate("bench.frames.length")
    browser.press("Space")
    browser.wait_for(f"bench.frames.length >= {first + FRAMES}")
    frames = browser.evaluate("bench.frames")[first:first + FRAMES]
    report(f"script in a frame with {GHOSTS} ghosts, mean", statistics.mean(frames), "ms", 4)
    report("  p95", statistics.quantiles(frames, n=20)[-1], "ms")
    report("from a key to the frame that shows it", browser.evaluate("bench.answer"), "frames", 1)


def main() -> None:
    print(f"{BYTES_A_SECOND * 8e-6:g} Mbit/s, a round trip of {ROUND_TRIP_S * 1000:g} ms, "
          f"the processor slowed {CPU_SLOWDOWN} times, 1280 x 720")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, ExitStack() as stack:
        programs, data = Path(sys.argv[1]), Path(scratch, "data")
        subprocess.check_output([programs / "fill-data", data, str(2 * GHOSTS)])
        port = stack.enter_context(serve(programs, data)).web_port
        browser = stack.enter_context(closing(Chromium(Path(scratch, "profile"))))
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/api/boards/rush:1") as board:
            leader = json.load(board)["entries"][0]["run"]
        measure_visits(browser, port, "course=rush:1")
        measure_visits(browser, port, f"ghost={leader}")
        measure_frames(browser, port)


if __name__ == "__main__":
    main()
