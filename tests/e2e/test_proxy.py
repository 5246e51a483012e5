"""The nginx example of docs/hosting.md, in front of a real server."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin

import pytest

from nginx import NGINX, behind_nginx
from programs import PATIENCE, replay_json, run
from uploader import Uploader, content_of
from web_socket import SocketPlayer, race_in_one_room, refusal

pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")
REQUESTS_A_MINUTE, CONNECTIONS = 100, 4


def visit(port, path, source="127.0.0.1", **headers):
    with closing(HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))) as visitor:
        visitor.request("GET", path, headers=headers)
        answer = visitor.getresponse()
        return answer.status, answer.read()


@pytest.fixture
def proxied(start_server, tmp_path):
    with behind_nginx(start_server, tmp_path, "--set", "limits.loopback=yes",
                      "--set", f"address.web_requests={REQUESTS_A_MINUTE}",
                      "--set", f"address.connections={CONNECTIONS}") as both:
        yield both


def test_every_link_of_the_pages_works_under_the_prefix(proxied):
    server, port = proxied
    (verdict,) = replay_json("submit", "-", "--server", server.address, "--name", "Zoë K",
                             input="course rush:1\n40 jump\n")
    links = set()
    for page in ("/climb/", "/climb/boards/rush:1", f"/climb/runs/{verdict['run']}"):
        found = re.findall(r'(?:href|src)="([^"#]+)', visit(port, page)[1].decode())
        links.update(urljoin(page, link) for link in found)
    assert {f"/climb/runs/{verdict['run']}.ghost", "/climb/players/Zo%C3%AB%20K"} <= links
    assert {link: visit(port, link)[0] for link in links} == dict.fromkeys(links, 200)
    assert b"example.org" in visit(port, "/climb/")[1]


def test_each_visitor_has_a_limit_of_their_own_whoever_they_claim_to_be(proxied):
    _, port = proxied
    claims = ({"X-Forwarded-For": f"127.1.0.{n % 250}"} for n in range(5 * REQUESTS_A_MINUTE))
    assert any(visit(port, "/climb/api/", "127.0.0.2", **claim)[0] == 429 for claim in claims)
    assert visit(port, "/climb/api/", "127.0.0.3")[0] == 200


def test_a_player_behind_the_prefix_races_a_desktop(proxied):
    server, port = proxied
    url = f"ws://127.0.0.1:{port}/climb/socket"
    page = {"Origin": f"http://127.0.0.1:{port}"}
    race_in_one_room(SocketPlayer(url, headers=page), Uploader(server.address, source="127.0.0.2"))
    assert "own pages" in refusal(url, headers={"Origin": "http://evil.example"})[1]


def test_programs_upload_and_read_behind_the_prefix(proxied, tmp_path):
    url = f"ws://127.0.0.1:{proxied[1]}/climb/socket"
    content = content_of("course rush:1\n40 jump\n", tmp_path)  # first: a silent socket is dropped
    player = SocketPlayer(url)
    player.submit(content)
    assert player.verdict()[1]
    # It only reads, as it would not wait out a busy disk for a verdict.
    run("ghostclimb-load", "--server", url, "--readers", 1, "--seconds", 1)


def test_each_player_is_limited_by_their_real_address(proxied):
    server, port = proxied
    url = f"ws://127.0.0.1:{port}/climb/socket"
    for n in range(CONNECTIONS):
        SocketPlayer(url, source="127.0.0.2", headers={"X-Forwarded-For": f"127.1.0.{n}"}).stay()
    assert "your address" in refusal(url, source="127.0.0.2")[1]
    assert not refusal(url, source="127.0.0.3")

    direct = f"ws://{server.ready['http']}/socket"  # as if from a proxy that has IPv6
    for n in range(CONNECTIONS):
        SocketPlayer(direct, headers={"X-Forwarded-For": f"2001:db8::{n}"}).stay()
    assert "your address" in refusal(direct, headers={"X-Forwarded-For": "2001:db8::ffff"})[1]
    assert not refusal(direct, headers={"X-Forwarded-For": "2001:db8:0:1::1"})
