"""Joining devices on a real server, and what its operator sees of that."""

import re

from programs import replay, replay_json
from uploader import (DEVICE_ACTION, DEVICES, ENTER_CODE, GOODBYE, MAKE_JOIN_CODE,
                      MAKE_RECOVERY_CODE, Uploader, read_blob, read_varint)
from wire import text


def act(client, verb, fields=b""):
    """Returns the code in the answer."""
    client.ask(DEVICE_ACTION, bytes([verb]) + fields)
    _, answer = client.answer(DEVICES)
    for _ in range(read_varint(answer)):
        answer.read(32)
        for _field in "kind", "joined", "seen", "is me":
            read_varint(answer)
    read_varint(answer)
    return read_blob(answer).decode()


def test_the_operator_sees_a_players_devices_and_never_a_code(start_server, tmp_path):
    server = start_server("--set", "server.log_level=debug")
    ghost, as_ann = tmp_path / "run.ghost", ("--server", server.address, "--profile", tmp_path)
    replay("bot", "classic:7", "-o", ghost, "--seconds", 5)
    replay_json("submit", ghost, "--name=Ann", *as_ann)
    owner, other = Uploader(server.address, "Bo"), Uploader(server.address, "Cy")
    codes = [act(owner, MAKE_JOIN_CODE), act(owner, MAKE_RECOVERY_CODE)]
    assert act(other, ENTER_CODE, text(codes[0].lower())) == ""
    assert b"device_joined" in other.answer(GOODBYE)[1].read()

    report = server.admin("player", "bo").stdout
    assert report.count("\ndevice ") == 2
    assert "a code was made" in report and "merged    with Cy" in report
    report = server.admin("player", "Ann").stdout
    assert "runs      1\n" in report and "no code" in report
    assert replay("identity", "--profile", tmp_path).stdout.split()[-1] in report
    assert "no player called Cy" in server.admin("player", "Cy", status=1).stderr

    server.stop()
    files = [server.log, *(path for path in server.data.iterdir() if path.is_file())]
    assert not [code for code in codes for path in files if code.encode() in path.read_bytes()]


def test_a_phone_that_was_cleared_comes_back_by_the_code_that_it_was_offered(page, server):
    page.open(f"{server.url}/play?course=classic:1", "Play")
    page.jump_and_fall()
    page.wait_for_title("rank 1 of 1")
    page.resize(360, 740, phone=True)
    page.open(f"{server.url}/play", "Keep your player safe")
    page.tap(*page.find("Get the code")[1:])
    page.find("shown only now")
    code = " ".join(text for text, *_ in page.script("return watched.words")
                    if re.fullmatch(r"\w{4}-\w{4}-\w{4}", text))
    (row,) = replay_json("board", "classic:1", "--server", server.address)

    page.close_tab()
    page.devtools("Storage.clearDataForOrigin", origin=server.url, storageTypes="all")
    page.resize(360, 740, phone=True)
    page.open(f"{server.url}/play")
    assert row["name"] not in page.find(" · on ")[0]
    page.tap(*page.find("Settings")[1:])
    page.tap(*page.find("Devices")[1:])
    page.find("None yet")
    page.tap(*page.find("Use a code")[1:])
    page.wait_for_title("Typing")
    page.press(*code.lower(), "Return")
    page.find(f"You are {row['name']}")
    report = server.admin("player", row["name"]).stdout
    assert report.count("device    phone") == 2 and "runs      1\n" in report
    assert not page.errors()
