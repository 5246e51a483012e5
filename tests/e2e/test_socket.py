"""The WebSocket transport of a real server, through an independent client."""

from programs import replay_json
from uploader import content_of
from web_socket import SocketPlayer, socket_url


def test_a_run_handed_in_over_a_socket_is_on_the_desktops_board(server, tmp_path):
    player = SocketPlayer(socket_url(server), "Webster")
    assert (player.version, player.fingerprint) == (2, server.key)
    player.submit(content_of("course rush:1\n40 jump\n", tmp_path))
    _, run_id = player.verdict()
    (row,) = replay_json("board", "rush:1", "--server", server.address)
    assert (row["name"], row["run"]) == ("Webster", run_id.hex())
