"""What a page does for the game: text fields, pads, files, the clipboard, settings, the socket."""

import gzip
import json
import re
import signal
import subprocess
import unicodedata
import zlib
from pathlib import Path

import pytest

from programs import replay
from web_fixtures import api, ask

pytestmark = pytest.mark.browser
FOLD = Path(__file__).parents[2] / "client/browser/fold.js"


def open_title(page, server):
    page.open(f"{server.url}/play")
    page.find(" · on ")


def tap(page, words):
    place = page.find(words)[1:]
    page.touch("down", 0, *place)
    page.touch("up", 0, *place)


def test_the_games_files_are_gzipped_only_for_those_who_ask_and_kept_for_good(server):
    (path,) = re.findall(r"static/\w+/game.wasm", ask(server, "/play?room=X").body.decode())
    packed = ask(server, f"/{path}", headers={"Accept-Encoding": "br, gzip;q=0.5"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert packed.headers["Vary"] == "Accept-Encoding"
    assert "immutable" in packed.headers["Cache-Control"]
    for accepted in ("identity", "gzip; q=0"):
        plain = ask(server, f"/{path}", headers={"Accept-Encoding": accepted})
        assert "Content-Encoding" not in plain.headers
        assert plain.body == gzip.decompress(packed.body) and plain.body.startswith(b"\0asm")


def test_a_seeds_word_is_folded_as_unicode_says():
    words = [chr(code) for code in range(0x20000) if unicodedata.category(chr(code))[0] != "C"]
    words += ["Straße", "ΟΔΥΣΣΕΥΣ", "İstanbul"]
    script = FOLD.read_text() + """
        import { readFileSync } from "fs";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(foldWord)));"""
    folded = json.loads(subprocess.run(["node", "--input-type=module", "-e", script], check=True,
                                       input=json.dumps(words), text=True,
                                       stdout=subprocess.PIPE).stdout)
    expected = [unicodedata.normalize("NFKC", word.casefold()) for word in words]
    assert [pair for pair in zip(folded, expected) if pair[0] != pair[1]] == []


def test_a_tap_opens_the_phones_keyboard_and_an_unfinished_word_counts(page, server):
    page.resize(360, 740, phone=True)
    open_title(page, server)
    page.script("addEventListener('touchend', () => window.focused = document.activeElement.id)")
    tap(page, "Settings")
    tap(page, "Name")
    page.wait_for_title("Typing")
    assert page.script("return window.focused") == "field"  # while the gesture lasted
    page.devtools("Input.insertText", text="Moth ")
    page.devtools("Input.imeSetComposition", text="にほ", selectionStart=2, selectionEnd=2)
    page.devtools("Input.dispatchKeyEvent", type="rawKeyDown", key="Enter", code="Enter",
                  windowsVirtualKeyCode=229)
    page.devtools("Input.imeSetComposition", text="日本", selectionStart=2, selectionEnd=2)
    tap(page, "OK")
    page.wait_for_title("Settings")
    page.find("Moth 日本")
    assert page.script("return document.activeElement.id") != "field"


def test_the_player_and_a_setting_outlast_a_tab_that_is_closed_on_the_settings(page, server):
    open_title(page, server)
    page.click("Settings")
    page.click("Name")
    page.wait_for_title("Typing")
    page.press(*"wasd r", "Return")
    page.wait_for_title("Settings")
    page.find("wasd r")
    page.click("Crowd")
    (crowd, *_) = page.find(" ghosts")
    page.close_tab()
    open_title(page, server)
    page.find("wasd r · on ")
    page.click("Settings")
    page.find(crowd)


def test_a_pad_plays_and_pauses_when_it_is_unplugged(page, server):
    page.open(f"{server.url}/play?course=classic:42", "Play")
    page.script("""
        window.pad = {index: 0, axes: [0, 0], buttons: [{pressed: true}]};
        navigator.getGamepads = () => [pad];
        window.plug = (type) => dispatchEvent(Object.assign(new Event(type), {gamepad: pad}));
        plug("gamepadconnected");""")
    page.wait_to_rise()
    page.script("plug('gamepaddisconnected')")
    page.wait_for_title("Paused")
    page.script("pad.buttons = Object.assign([], {9: {pressed: true}}); plug('gamepadconnected')")
    page.wait_for_title("Play")
    page.script("pad.axes[0] = 1")
    page.wait_for_title("Results")


def test_a_desktops_file_opens_and_a_bad_one_says_why(page, server, tmp_path):
    def drop(name, content):
        (tmp_path / name).write_bytes(content)
        for phase in ("dragEnter", "drop"):
            page.devtools("Input.dispatchDragEvent", type=phase, x=99, y=99, data={
                "items": [], "files": [str(tmp_path / name)], "dragOperationsMask": 1})

    def claiming_one_byte(packed):
        file = b"\x89GHO\1\0\1" + bytes([len(packed)]) + packed
        return file + zlib.crc32(file).to_bytes(4, "little")

    replay("bot", "level:steps", "-o", tmp_path / "bot.ghost")
    whole = (tmp_path / "bot.ghost").read_bytes()
    open_title(page, server)
    drop("cut.ghost", whole[:-9])
    page.wait_to_be_told("cut short")
    drop("bomb.ghost", claiming_one_byte(zlib.compress(bytes(50000), wbits=-15)))
    page.wait_to_be_told("does not unpack")
    drop("whole.ghost", whole)
    page.wait_for_title("Replay")
    assert page.errors() == []


def test_with_none_of_what_https_gives_it_logs_in_and_copies_a_link(page, start_server):
    server = start_server("--set", "web.url=http://example.org")
    page.before_each_page("""
        for (const name of ["clipboard", "locks", "keyboard", "storage", "serviceWorker"]) {
            delete Navigator.prototype[name];
        }
        delete Crypto.prototype.subtle;
        delete window.OffscreenCanvas;
        addEventListener("copy", ({target}) => window.copied = target.value);""")
    page.open(f"{server.url}/play?course=classic:Straße", "Play")
    page.jump_and_fall()
    page.wait_for_title("rank 1 of 1")
    # The results ignore keys at first, which may have been meant for the run.
    copied = page.wait_for(lambda: page.press("c") or page.script("return window.copied"), "a copy")
    (entry,) = api(server, "/boards/classic:STRASSE")["entries"]
    assert copied == f"http://example.org/play?ghost={entry['run']}"


def test_code_for_signing_is_fetched_only_where_needed_and_again_after_a_failure(page, server):
    page.devtools("Network.enable")
    page.devtools("Network.setBlockedURLs", urls=["*/ed25519.js"])
    page.before_each_page("delete Navigator.prototype.serviceWorker")
    open_title(page, server)
    page.before_each_page("delete Crypto.prototype.subtle")
    page.open(f"{server.url}/play")
    page.wait_to_be_told("could not be downloaded")
    page.devtools("Network.setBlockedURLs", urls=[])
    page.find(" · on ")


def test_a_running_clock_is_written_without_laying_out_text(page, server):
    page.open(f"{server.url}/play?course=level:steps", "Play")
    page.press("space")
    page.wait_frames(30)
    page.script("""window.laidOut = [];
        const fillText = CanvasRenderingContext2D.prototype.fillText;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            laidOut.push(text);
            fillText.call(this, text, ...place);
        };""")
    page.wait_until(r"""watched.words.some(([text]) =>
        /^0:\d\d\.\d\d$/.test(text) && laidOut.length && !laidOut.includes(text))""")


def test_a_server_that_falls_silent_is_noticed_and_found_again(page, server):
    page.open(f"{server.url}/play?course=level:steps", "Play")
    page.find("bot")
    server.process.send_signal(signal.SIGSTOP)
    try:
        page.press("space")
        page.wait_to_be_told("does not answer")
    finally:
        server.process.send_signal(signal.SIGCONT)
    page.wait_to_be_told("Connected to")
