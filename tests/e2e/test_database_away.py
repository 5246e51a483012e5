"""While PostgreSQL is down, a server serves what it holds, and says nothing that is wrong."""

import signal

import pytest

from postgres import Cluster
from programs import wait_for
from uploader import ASK_BOARD, FAILURE, VERDICT, content_of, read_blob, read_verdict
from web_fixtures import api, ask, submit
from web_socket import SocketPlayer, race_in_one_room, socket_url
from wire import text


@pytest.fixture
def own_cluster():
    with Cluster() as cluster:
        yield cluster


def test_play_and_known_pages_go_on_and_all_else_is_to_be_tried_again(
        own_cluster, start_server, tmp_path):
    setting = own_cluster.new_database().setting
    server = start_server(*setting)
    club = start_server(*setting, "--set", "server.access=invite")
    code = club.admin("invite").stdout.split()[1]
    best = submit(server, tmp_path, "rush:7", "Ada", "--seconds", 3)["run"]
    ann, bob = (SocketPlayer(socket_url(server), name) for name in ("Ann", "Bob"))
    board = api(server, "/boards/rush:7")
    assert ask(club, f"/boards/rush:7?invite={code}").status == 200

    own_cluster.kill()
    for path in ("/players/Ada", "/boards/level:nowhere", "/boards/daily", f"/runs/{best}",
                 f"/runs/{best}.ghost", "/search?q=ada", "/events/cup", "/feed.atom"):
        assert ask(server, path).status == 503, path
    assert api(server, "/boards/rush:7") == board
    assert api(server, "/live")["online"] >= 0
    assert ask(club, f"/boards/rush:7?invite={code}").status == 503
    assert ask(club, "/boards/rush:7").status == 403

    ann.ask(ASK_BOARD, text("rush:7") + bytes([0, 10, 0]))
    failure = ann.skip_to(FAILURE)
    assert (failure.read(1), read_blob(failure)) == (b"\1", b"storage")
    with pytest.raises(ConnectionError, match="cannot read its records"):
        SocketPlayer(socket_url(club), "Stranger")
    ann_again = SocketPlayer(socket_url(server), key=ann.key)
    race_in_one_room(ann_again, bob)
    content = content_of("course classic:7\n30 jump\n", tmp_path)
    ann.submit(content)
    assert read_verdict(ann.skip_to(VERDICT)) is None

    own_cluster.start()
    wait_for(lambda: ask(server, "/healthz").status == 200, "the database")
    ann_again.submit(content)
    assert read_verdict(ann_again.skip_to(VERDICT))
    assert api(server, "/players/Ann")["bests"]
    wait_for(lambda: ask(club, f"/players/Ada?invite={code}").status == 200, "the other server")
    for player in (ann, ann_again, bob):
        player.socket.close()


def test_a_database_that_hangs_is_taken_for_away(own_cluster, start_server):
    server = start_server(*own_cluster.new_database().setting)
    home = ask(server, "/").body
    own_cluster.send_signal(signal.SIGSTOP)
    wait_for(lambda: ask(server, "/healthz").status == 503, "the server to notice")
    assert (ask(server, "/").body, ask(server, "/players/Ada").status) == (home, 503)
    own_cluster.send_signal(signal.SIGCONT)
    wait_for(lambda: ask(server, "/players/Ada").status == 404, "the database")
