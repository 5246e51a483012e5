import os
import shutil
from contextlib import closing

import pytest

import touchscreen
from browser import ChromiumPage, start_chromium, webkit_page
from postgres import Cluster
from programs import Server


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test out of the real home folder, in one with an awkward name. Its path is
    short, as fontconfig 2.14 leaks its message about a missing file once that passes 128 bytes."""
    folder = tmp_path_factory.mktemp("hôme folder")
    monkeypatch.setenv("HOME", str(folder))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def give_back_reserves(tmp_path, home):
    """Each server and profile sets megabytes aside against a full disk. pytest keeps the folders of
    its last three runs, in which those would come to tens of gigabytes."""
    yield
    for folder, _, files in [*os.walk(tmp_path), *os.walk(home)]:
        if "reserve" in files:
            os.remove(f"{folder}/reserve")


@pytest.fixture
def start_server(tmp_path):
    """Starts servers with extra arguments, and stops them after the test."""
    servers = []

    def start(*arguments, data=None, **options):
        servers.append(Server(data or tmp_path / f"server{len(servers)}", *arguments, **options))
        return servers[-1].start()

    yield start
    for each in servers:
        each.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def cluster():
    """A test that stops or kills PostgreSQL makes a Cluster of its own."""
    with Cluster() as shared:
        yield shared


@pytest.fixture
def database(cluster):
    empty = cluster.new_database()
    yield empty
    empty.drop()


@pytest.fixture
def start_shared(database, start_server):
    """Starts servers that share `database`, each with a data folder of its own."""
    return lambda *arguments, **options: start_server(*database.setting, *arguments, **options)


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def page(chromium, home):
    with closing(ChromiumPage(chromium)) as tab:
        yield tab


@pytest.fixture
def webkit(tmp_path, monkeypatch):
    if not (touchscreen.AVAILABLE and shutil.which("WebKitWebDriver")):
        pytest.skip("needs WebKit's driver, and Xorg with its dummy driver")
    with closing(touchscreen.Touchscreen(tmp_path)) as screen:
        monkeypatch.setenv("DISPLAY", screen.name)
        monkeypatch.setenv("WEBKIT_DISABLE_COMPOSITING_MODE", "1")  # there is no graphics card
        with webkit_page(screen) as page:
            yield page


@pytest.fixture(params=["page", "webkit"], ids=["chromium", "webkit"])
def each_engine(request):
    return request.getfixturevalue(request.param)
