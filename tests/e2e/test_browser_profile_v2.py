"""The records that release 0.2.0 left in a browser, which every later build must open. They are
never written anew, and their key guards nothing.

A script pressed the keys. It played the daily of 4 January 2027, won four medals on a server's map,
changed its name and settings, and left the page during a run on ascent:banana."""

import json

import pytest

from programs import ROOT, replay_json, wait_for

pytestmark = pytest.mark.browser

RECORDS = ROOT / "tests" / "browser" / "profile_v2.json"  # with their bytes in base64
PUBLIC_KEY = "440399c88f2ce9d8df69bd995b017b8b1d403eaadad415b7937eb88be712b91f"
PUT_RECORDS = """return new Promise((resolve) => {
    const request = indexedDB.open("ghostclimb /", 1);
    request.onupgradeneeded = () => {
        const table = request.result.createObjectStore("records", {keyPath: ["shelf", "name"]});
        for (const record of arguments[0]) {
            table.add({...record, bytes: Uint8Array.from(atob(record.bytes), c => c.charCodeAt())});
        }
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def figure_of(page, label):
    """The number that is drawn nearest to a label."""
    page.find(label)
    words = page.script("return watched.words")
    ((x, y),) = [(x, y) for text, x, y in words if text == label]
    return min((abs(x - at_x) + abs(y - at_y), int(text))
               for text, at_x, at_y in words if text.isdigit())[1]


def test_every_record_is_read(page, server):
    page.open(f"{server.url}/healthz")
    page.script(PUT_RECORDS, json.loads(RECORDS.read_text()))
    page.open(f"{server.url}/play")
    page.wait_to_be_told("Recovered an interrupted run: 0.59 m on Ascent “banana”")
    (row,) = wait_for(lambda: replay_json("board", "ascent:banana", "--server", server.address),
                      "the recovered run")
    assert row["name"] == "wren" and PUBLIC_KEY in server.admin("player", "wren").stdout

    page.click("My replays")
    for words in ("daily, 4 Jan 2027", "0.80 m", "0:03.11"):
        page.find(words)
    page.press("Escape")
    page.click("Progress")
    assert [figure_of(page, label) for label in ("MEDALS", "BEST STREAK")] == [4, 1]
    page.press("Escape")
    page.click("Settings")
    for value in ("65%", "60%", "10 ghosts", "On"):
        page.find(value)

    page.open(f"{server.url}/play?course=classic:1", "Play")
    page.jump()
    page.hold("j", until="Results")  # bound to left; on this tower only a fall ends a run
    assert not page.errors()
