"""The nginx example of docs/hosting.md, in front of a real server."""

import re
import shutil
import socket
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urljoin

import pytest

from programs import PATIENCE, ROOT, replay_json, wait_for

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")
REQUESTS_A_MINUTE = 100


def example(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]


def visit(port, path, source="127.0.0.1", **headers):
    with closing(HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))) as visitor:
        visitor.request("GET", path, headers=headers)
        answer = visitor.getresponse()
        return answer.status, answer.read()


def answers(port):
    with suppress(ConnectionRefusedError):
        return visit(port, "/climb/healthz") == (200, b"ok\n")


@pytest.fixture
def proxied(start_server, tmp_path):
    """The server, and the port of its proxy."""
    (tmp_path / "server.ini").write_text(example("ini"))
    server = start_server("--config", tmp_path / "server.ini", "--set", "limits.loopback=yes",
                          "--set", f"address.web_requests={REQUESTS_A_MINUTE}")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    site = example("nginx").replace("listen 80", f"listen 127.0.0.1:{port}")
    folders = "".join(f"{kind}_temp_path {kind};"
                      for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
        + folders + site.replace("127.0.0.1:24816", server.ready["http"]) + "}")
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(lambda: answers(port), "nginx")
            yield server, port
        finally:
            nginx.terminate()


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
