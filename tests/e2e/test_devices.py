"""Joining devices on a real server, and what its operator sees of that."""

from programs import replay, replay_json
from uploader import Uploader, read_blob, read_varint
from wire import text

DEVICE_ACTION, DEVICES, GOODBYE = 32, 33, 31
MAKE_JOIN_CODE, MAKE_RECOVERY_CODE, ENTER_CODE = 1, 2, 3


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
