"""The site and its replay viewer in headless Chromium."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from programs import Server, wait_for
from web_fixtures import MARKUP, api, submit

COUNT_COLORS = """
    const canvas = document.getElementById("screen");
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(pixels.data.buffer)).size;"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Is reached under a path prefix, as from behind a proxy."""
    folder = tmp_path_factory.mktemp("site")
    server = Server(folder / "data", "--set", "web.url=http://localhost/climb").start()
    submit(server, folder, "rush:7", MARKUP, "--seconds", 10)
    submit(server, folder, "rush:7", "Ada", "--seconds", 5, "--variant", 1)
    submit(server, folder, "level:steps", "Ada")
    server.root = f"{server.url}/climb"
    yield server
    server.stop()


@pytest.fixture
def browser(chromium):
    """Fails the test if a page says anything on the console."""
    yield chromium
    chromium.get("about:blank")
    assert chromium.get_log("browser") == []


def visit(browser, url):
    """ChromeDriver now and then returns before a page's style sheets have loaded."""
    browser.get(url)
    wait_for(lambda: browser.execute_script("return document.readyState") == "complete", url)


def find(browser, selector):
    return wait_for(lambda: browser.find_elements(By.CSS_SELECTOR, selector), selector)[0]


def text(browser, selector):
    return find(browser, selector).get_attribute("textContent")


def wait_for_viewer(browser):
    check = find(browser, "#check[data-outcome]")
    assert check.get_attribute("data-outcome") == "agrees", check.text


def clock_of(ticks):
    return f"{ticks // 3600}:{ticks // 60 % 60:02}.{ticks % 60 * 100 // 60:02}"


@pytest.mark.parametrize("course, name", [("rush:7", "Ada"), ("level:steps", "Ada"),
                                          ("rush:7", MARKUP)])
def test_a_run_from_a_board_plays_to_its_stored_result(browser, site, course, name):
    [row] = [row for row in api(site, f"/boards/{course}")["entries"] if row["name"] == name]
    stored = clock_of(row["ticks"]) if "level" in course else f"{row['height'] / 100:.2f} m"
    visit(browser, f"{site.root}/boards/{course}")
    line = f"tbody tr:nth-child({row['rank']})"
    assert text(browser, f"{line} bdi") == name
    find(browser, f"{line} .watch").click()

    wait_for_viewer(browser)
    Select(find(browser, "#speed")).select_by_value("16")
    find(browser, "#viewer[data-state=ended]")
    assert text(browser, "#reading") == text(browser, "#stored") == stored
    assert stored in text(browser, "#check")
    assert browser.execute_script(COUNT_COLORS) > 10

    find(browser, "h1 a").click()
    find(browser, "#progress")
    assert text(browser, "h1") == name
    assert len(browser.find_elements(By.TAG_NAME, "img")) == 1


def test_no_page_is_wider_than_a_small_phone(browser, site):
    run = api(site, "/boards/rush:7")["entries"][0]["run"]
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 320, "height": 600, "deviceScaleFactor": 1, "mobile": True})
    try:
        for path in ("/", "/boards", "/boards/rush:7", "/players/Ada", f"/runs/{run}#tick=0"):
            visit(browser, site.root + path)
            assert browser.execute_script("return document.documentElement.scrollWidth") == 320
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
