"""The zip of `tools/package --web`, in a subfolder of a host that only has files."""

import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from browser import save_replay
from programs import BIN, ROOT, call, replay_json

pytestmark = pytest.mark.browser


@pytest.fixture
def host(tmp_path):
    call(ROOT / "tools/packaging/web-zip", BIN.parent, tmp_path / "web.zip")
    folder = tmp_path / "site/my games/climb"
    with zipfile.ZipFile(tmp_path / "web.zip") as archive:
        archive.extractall(folder)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        server.folder = folder
        server.link = f"http://127.0.0.1:{server.server_port}/my%20games/climb/"
        yield server
        server.shutdown()


def test_it_plays_with_bots_keeps_its_runs_and_then_needs_no_host(page, host):
    page.open(f"{host.link}?course=classic:42", "Play")
    page.wait_to_be_told("bot")
    page.jump_and_fall()
    page.wait_to_be_kept()
    assert page.devtools("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert page.driver.get_log("browser") == []
    files = {host.link + str(path.relative_to(host.folder)) for path in host.folder.glob("*/*/*")
             if path.name != "licences.txt"}
    assert set(page.kept_files()) == files | {host.link}

    host.shutdown()
    host.server_close()
    page.devtools("Network.clearBrowserCache")
    page.open(f"{host.link}index.html")
    (run,) = replay_json("verify", save_replay(page))
    assert run["course"] == "classic:42" and run["height"] > 0


def test_a_page_of_another_site_gets_no_socket_and_no_frame(page, host, server):
    page.open(f"{host.link}LICENSE.txt")
    heard = page.script("""return new Promise((resolve) => {
        const socket = new WebSocket(arguments[0]);
        socket.onmessage = socket.onclose = (event) => resolve(event.type);
    })""", f"ws://{server.ready['http']}/socket")
    assert heard == "close"
    page.script("""return new Promise((onload) => document.body.append(
        Object.assign(document.createElement("iframe"), {src: arguments[0], onload})))""",
                f"{server.url}/play")
    page.wait_for(lambda: "frame-ancestors" in str(page.driver.get_log("browser")), "a refusal")
