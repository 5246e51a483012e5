"""What goes wrong around a game in a browser: tabs close, servers go, and things are refused."""

import signal
import sqlite3
from contextlib import closing

import pytest

from browser import keys_of, save_replay
from programs import reserved_port, replay_json, wait_for
from web_fixtures import api, submit
from web_socket import SocketPlayer, socket_url

pytestmark = pytest.mark.browser

# A challenge starts with the server's version of the protocol.
HEAR_ANOTHER_PROTOCOL = """
    window.WebSocket = class extends WebSocket {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({data}) => {
                new Uint8Array(data)[0] += window.isOutdated ? 1 : 0;
                window.hasHeardSo = window.isOutdated;
            }, {once: true});
        }
    };"""


@pytest.fixture
def server(start_server):
    """Started again, it keeps its site's port too."""
    with reserved_port() as port:
        yield start_server("--http", f"127.0.0.1:{port}")


def stored(server):
    """The height and ticks of each run, in the order of arrival."""
    with closing(sqlite3.connect(server.data / "ghostclimb.db")) as database:
        return database.execute("SELECT height_px, ticks FROM runs ORDER BY id").fetchall()


def open_course(page, server, course="classic:42"):
    page.open(f"{server.url}/play?course={course}", "Play")
    page.find("to start")


def upgrade(server, folder):
    """Starts a copy of the server in which the site has changed, as a release would change it."""
    program = server.program.read_bytes()
    assert b"--ink: #" in program
    server.program = folder / "newer-server"
    server.program.write_bytes(program.replace(b"--ink: #", b"--ink:\t#"))
    server.program.chmod(0o755)
    server.start()


def test_a_tab_closed_in_mid_run_loses_no_run(page, server):
    open_course(page, server)
    page.jump()
    page.wait_frames(95)
    page.close_tab()
    page.open(f"{server.url}/play")
    page.wait_to_be_told("Recovered an interrupted run")
    page.wait_to_be_told("is verified")
    (run,) = replay_json("verify", save_replay(page))
    assert run["height"] > 0 and run["ticks"] >= 60
    assert stored(server) == [(run["height"], run["ticks"])]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_server_restarted_in_mid_run_loses_no_run(page, server, how):
    open_course(page, server)
    page.jump()
    server.stop(how)
    page.hold("d", until="Results")
    server.start()
    page.wait_for_title("rank 1 of 1")
    (run,) = replay_json("verify", save_replay(page))
    assert stored(server) == [(run["height"], run["ticks"])]


def test_an_upgrade_in_mid_run_brings_the_new_game_and_loses_no_run(page, server, tmp_path):
    page.before_each_page(HEAR_ANOTHER_PROTOCOL)
    open_course(page, server)
    old = page.wait_to_be_kept()
    page.jump()
    server.stop()
    page.script("window.isOutdated = true")
    upgrade(server, tmp_path)
    page.wait_until("window.hasHeardSo")
    page.key("down", "d")
    page.wait_until("!window.isOutdated")
    page.wait_for_title("Play")
    page.key("up", "d")
    ((height, ticks),) = wait_for(lambda: stored(server), "the run")
    assert page.wait_to_be_kept() != old
    (run,) = replay_json("verify", save_replay(page))
    assert (run["height"], run["ticks"]) == (height, ticks) and height > 0


def test_an_upgrade_waits_for_a_run_that_storage_has_no_room_for(page, server):
    page.before_each_page(HEAR_ANOTHER_PROTOCOL)
    open_course(page, server)
    page.script("""
        IDBTransaction.prototype.commit = function () {  // a disk takes some frames to refuse
            this.abort();
            queueMicrotask(() => {
                const refuse = this.onabort;
                this.onabort = () => setTimeout(refuse, 300);
            });
        };
        window.isOutdated = true;""")
    page.jump()
    server.stop(signal.SIGKILL)
    server.start()
    page.wait_until("window.hasHeardSo")
    page.hold("d", until="Results")
    page.wait_to_be_told("Save your replays")
    assert page.script("return window.isOutdated") and "Results" in page.driver.title


def test_offline_it_plays_and_the_next_visit_has_the_new_game_and_sends_the_run(page, server,
                                                                                tmp_path):
    page.open(f"{server.url}/play")
    old = page.wait_to_be_kept()
    assert page.devtools("Page.getInstallabilityErrors")["installabilityErrors"] == []
    server.stop()
    page.devtools("Network.clearBrowserCache")
    open_course(page, server)
    page.wait_to_be_told("bot")
    page.jump_and_fall()
    (run,) = replay_json("verify", save_replay(page))
    page.close_tab()

    upgrade(server, tmp_path)
    page.open(f"{server.url}/play")
    new = page.wait_to_be_kept()
    assert new != old
    assert wait_for(lambda: stored(server), "the run") == [(run["height"], run["ticks"])]
    page.wait_for(lambda: not any(old in url for url in page.kept_files()), "the old files to go")
    server.stop(signal.SIGKILL)
    page.devtools("Network.clearBrowserCache")
    page.open(f"{server.url}/play")
    assert page.wait_to_be_kept() == new


def test_a_site_that_neither_answers_nor_fails_gives_way_to_the_copy(page, server):
    page.open(f"{server.url}/play")
    page.wait_to_be_kept()
    server.process.send_signal(signal.SIGSTOP)
    try:
        open_course(page, server)
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_two_tabs_keep_both_runs(page, server):
    open_course(page, server, "classic:1")
    first = page.driver.current_window_handle
    page.new_tab()
    open_course(page, server, "classic:2")
    server.stop()
    page.jump_and_fall()
    page.close_tab()
    page.driver.switch_to.window(first)
    page.jump_and_fall()
    page.close_tab()
    server.start()
    page.open(f"{server.url}/play")
    wait_for(lambda: len(stored(server)) == 2, "both runs")
    assert len({api(server, f"/boards/classic:{n}")["entries"][0]["name"] for n in (1, 2)}) == 1


def test_a_hidden_tab_pauses_and_lets_go_of_its_keys(page, server):
    open_course(page, server)
    playing = page.driver.current_window_handle
    page.key("down", "space")
    page.wait_to_rise()
    page.new_tab()
    page.driver.switch_to.window(playing)
    page.wait_for_title("Pause")
    page.press("Return")
    page.wait_for_title("Play")
    page.wait_frames(10)
    page.press("r")
    page.key("up", "space")
    wait_for(lambda: stored(server), "the run")
    assert keys_of(save_replay(page)) == [{"jump"}, set()]


def test_music_starts_at_the_first_gesture_in_chunks_that_meet(page, server):
    page.before_each_page("""
        window.chunks = [];
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
            const samples = this.buffer.getChannelData(0);
            when.length && chunks.push({at: when[0] * this.context.sampleRate, size: samples.length,
                                        peak: Math.max(...samples)});
            start.apply(this, when);
        };""")
    open_course(page, server, "classic:1")
    fetched = "performance.getEntriesByType('resource').some(({name}) => name.endsWith('%s'))"
    page.wait_until(fetched % "sounds.bin")
    assert page.script("return chunks.length") == 0
    page.press("space")
    page.wait_until("chunks.filter(({peak}) => peak > 0.02).length > 10")
    first, second = page.script("return chunks.slice(0, 2)")
    assert second["at"] - first["at"] == pytest.approx(first["size"])


@pytest.mark.parametrize("by_touch", [False, True], ids=["key", "touch"])
def test_the_first_gesture_starts_the_sound_and_none_moves_the_page(page, server, by_touch):
    page.before_each_page("""
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
            window.heard ||= !when.length && this.context; // music is given a time
            start.apply(this, when);
        };
        window.unhandled = [];
        for (const kind of ["keydown", "contextmenu"]) {
            addEventListener(kind, (event) => setTimeout(() => {
                event.defaultPrevented || unhandled.push(event.code ?? kind);
            }), true);
        }""")
    page.resize(360, 740, phone=by_touch)
    open_course(page, server, "level:steps")

    def is_heard():
        if by_touch:
            page.tap(320, 660)
        else:
            page.press("space", "Up", "Down", "Left", "Right")
        return page.script("return window.heard?.state === 'running'")
    page.wait_for(is_heard, "a jump to be heard")
    if by_touch:
        middle = dict(x=180, y=400, gestureSourceType="touch")
        page.devtools("Input.synthesizeTapGesture", **middle, duration=700)
        page.devtools("Input.synthesizeTapGesture", **middle, tapCount=2)
        page.devtools("Input.synthesizePinchGesture", **middle, scaleFactor=2)
        page.devtools("Input.synthesizeScrollGesture", **middle, yDistance=-100)
    assert page.script("return [scrollY, visualViewport.scale, `${getSelection()}`, unhandled]") \
        == [0, 1, "", []]


def test_a_recovery_code_is_offered_after_the_first_stored_run(page, server):
    open_course(page, server)
    page.jump()
    page.press("r")
    wait_for(lambda: stored(server), "the run")
    page.open(f"{server.url}/play", "Keep your player safe")


def test_an_old_browser_is_told_so(page, server):
    page.before_each_page("delete window.WebAssembly")
    page.open(f"{server.url}/play")
    page.wait_to_be_told("too old")


def test_a_failed_download_says_so(page, server):
    page.devtools("Network.enable")
    for file in ("*.wasm", "*/sprites.webp", "*/play.js"):
        page.devtools("Network.setBlockedURLs", urls=[file])
        page.open(f"{server.url}/play")
        page.wait_to_be_told("a download has failed" if "js" in file else "not be loaded")


def test_with_its_socket_refused_it_says_why_and_plays(page, start_server):
    server = start_server("--set", "limits.loopback=yes", "--set", "address.connections=1")
    other = SocketPlayer(socket_url(server), "Early")
    open_course(page, server)
    page.wait_to_be_told("Offline: ")
    page.jump_and_fall()
    other.socket.close()
    page.wait_for_title("rank 1 of 1")


def test_a_linked_ghost_does_not_wait_for_the_socket(page, server, tmp_path):
    rival = submit(server, tmp_path, "classic:42", "<Ada> & Co", "--seconds", 5)["run"]
    page.before_each_page("window.WebSocket = class { close() {} };")
    page.open(f"{server.url}/play?ghost={rival}", "Play")
    page.find("<Ada> & Co")


def test_with_its_storage_blocked_it_says_so_and_plays(page, server):
    page.before_each_page("""
        const refuse = () => { throw new DOMException("Access is denied", "SecurityError"); };
        IDBFactory.prototype.open = refuse;
        for (const name of ["localStorage", "sessionStorage", "caches"]) {
            Object.defineProperty(window, name, {get: refuse});
        }""")
    open_course(page, server)
    page.wait_to_be_told("storage")
    page.jump_and_fall()
    page.wait_for_title("rank 1 of 1")
    assert page.errors() == []


def test_storage_that_answers_too_late_keeps_its_player(page, server):
    page.open(f"{server.url}/play")
    (line, *_) = page.find(" · on ")
    page.close_tab()
    page.before_each_page("""
        Object.defineProperty(IDBRequest.prototype, "onsuccess", {set(answer) {
            const isOpening = this instanceof IDBOpenDBRequest;
            this.addEventListener("success", isOpening ? () => window.answer = answer : answer);
        }});""")
    page.open(f"{server.url}/play")
    page.wait_to_be_told("storage")
    page.script("answer()")
    page.wait_to_be_told("Reload")
    page.click("Settings")
    page.click("Name")
    page.wait_for_title("Typing")
    page.press(*"guest", "Return")
    page.wait_for_title("Settings")
    page.find("guest")
    page.close_tab()
    page.open(f"{server.url}/play")
    assert page.find(" · on ")[0] == line
    assert "guest" not in page.script("return [...watched.ever].join()")
