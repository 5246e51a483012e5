"""Plays the game in real browsers, with real key and touch events, and reads what it paints."""

import io
import os
import re
import shutil
from contextlib import contextmanager
from glob import glob
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService

from game import ScreenReader
from programs import replay, wait_for

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]
KEYS = {"space": " ", "Return": Keys.RETURN, "Escape": Keys.ESCAPE, "Left": Keys.LEFT,
        "Right": Keys.RIGHT, "Up": Keys.UP, "Down": Keys.DOWN}  # by xdotool's names

# Keeps the words of the last frame, each with its middle in CSS pixels, and all errors. Numbers may
# be drawn from a strip of characters, which are put together again here.
WATCH = """
    if (!window.watched) {
        const watched = window.watched = {words: [], ever: new Set(), errors: []};
        addEventListener("error", (event) => watched.errors.push(event.message));
        addEventListener("unhandledrejection", (event) => watched.errors.push(`${event.reason}`));
        const spy = (type, name, then) => {
            const real = type.prototype[name];
            type.prototype[name] = function (...values) {
                const result = real.apply(this, values);
                then(this, values, result);
                return result;
            };
        };
        let inFrame = false, number = null;
        const note = ({canvas}, text, x, y) => {
            if (!inFrame) {
                inFrame = true;
                watched.words = [];
                queueMicrotask(() => inFrame = false);
            }
            const scale = canvas.clientWidth / canvas.width;
            watched.words.push([text, Math.round(x * scale), Math.round(y * scale)]);
            watched.ever.add(text);
            number = null;
        };
        const strips = new WeakMap();
        const addToStrip = ({canvas}, [text]) =>
            strips.set(canvas, (strips.get(canvas) ?? "") + text);
        if (window.OffscreenCanvas) {
            spy(OffscreenCanvasRenderingContext2D, "fillText", addToStrip);
            spy(OffscreenCanvas, "transferToImageBitmap", (canvas, _, bitmap) => {
                strips.set(bitmap, strips.get(canvas));
                strips.delete(canvas);
            });
        }
        spy(CanvasRenderingContext2D, "fillText", (context, [text, x, y]) => {
            if (!context.canvas.isConnected) {
                return addToStrip(context, [text]);
            }
            const box = context.measureText(text);
            note(context, text, x + (box.actualBoundingBoxRight - box.actualBoundingBoxLeft) / 2,
                 y + (box.actualBoundingBoxDescent - box.actualBoundingBoxAscent) / 2);
        });
        spy(CanvasRenderingContext2D, "drawImage", (context, values) => {
            const [strip, from, , cell, height, x, y] = values;
            let text = strips.get(strip)?.[from / cell], left = x;
            if (!text) {
                return;
            }
            if (inFrame && number?.strip === strip && number.y === y && x > number.x &&
                x < number.x + cell) {
                text = watched.words.pop()[0] + text;
                left = number.left;
            }
            note(context, text, (left + x + cell) / 2, y + height / 2);
            number = {strip, left, x, y};
        });
        // So that strips are made anew.
        document.getElementById("screen")?.dispatchEvent(new Event("contextrestored"));
    }"""


def start_chromium():
    options = webdriver.ChromeOptions()
    for flag in FLAGS + ["--window-size=640,700"] + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_argument("--ignore-certificate-errors")  # the tests sign their own
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)


class Page(ScreenReader):
    """A tab, worked through the WebDriver standard alone."""

    def __init__(self, driver):
        self.driver = driver
        self.script = driver.execute_script

    def open(self, link, title=None):
        self.driver.get(link)
        self.script(WATCH)
        if title:
            self.wait_for_title(title)

    def wait_for(self, condition, what):
        try:
            return wait_for(condition, what)
        except AssertionError as failure:
            seen = self.script("""return [document.title, document.body.innerText, watched.errors,
                                          watched.words.map(([text]) => text).join("|")]""")
            pytest.fail(f"{failure}; the page has {seen}")

    def wait_until(self, script):
        return self.wait_for(lambda: self.script(f"return {script}"), script)

    def wait_for_title(self, words):
        """The title names the screen, even while that is still loading and takes no keys."""
        script = "return document.body?.dataset.state === 'loading' ? '' : document.title"
        return self.wait_for(lambda: words in (title := self.script(script)) and title,
                             f"the title {words!r}")

    def lines_with(self, words):
        return [line for line in self.script("return watched.words") if words in line[0]]

    def find(self, words):
        """Waits until these words are on the canvas. Returns their whole line, and its middle."""
        return self.wait_for(lambda: self.lines_with(words), f"{words!r} on the screen")[-1]

    def screenshot(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def wait_to_be_told(self, words):
        """In words that may come and go, on the canvas or over it."""
        everything = "return [document.body.innerText, ...watched.ever].join(' ')"
        self.wait_for(lambda: words in self.script(everything), f"the words {words!r}")

    def wait_frames(self, count):
        self.driver.execute_async_script("""
            let [left, done] = arguments;
            (function frame() { left-- > 0 ? requestAnimationFrame(frame) : done(); })();""", count)

    def wait_to_rise(self):
        """Only the score has two decimals."""
        self.wait_until(
            r"parseFloat(watched.words.find(([text]) => /^\d+\.\d\d m$/.test(text))) > 0")

    def act(self, source, *actions):
        self.driver.execute("actions", {"actions": [{**source, "actions": actions}]})

    def key(self, phase, key):
        self.act({"type": "key", "id": "keyboard"},
                 {"type": f"key{phase.title()}", "value": KEYS.get(key, key)})

    def press(self, *keys):
        for key in keys:
            self.key("down", key)
            self.key("up", key)

    def hold(self, key, until):
        """Holds a key down until the title has these words."""
        self.key("down", key)
        self.wait_for_title(until)
        self.key("up", key)

    def jump(self):
        self.press("space")
        self.wait_to_rise()

    def jump_and_fall(self):
        self.jump()
        self.hold("d", until="Results")

    def point(self, kind, name, x, y, *presses):
        self.act({"type": "pointer", "id": name, "parameters": {"pointerType": kind}},
                 {"type": "pointerMove", "x": x, "y": y, "duration": 0},
                 *({"type": f"pointer{press.title()}", "button": 0} for press in presses))

    def touch(self, phase, finger, x, y):
        """The phase is down, move or up."""
        self.point("touch", f"finger{finger}", x, y, *[phase] * (phase != "move"))

    def click(self, words):
        self.point("mouse", "mouse", *self.find(words)[1:], "down", "up")

    def tap(self, x, y):
        self.touch("down", 0, x, y)
        self.touch("up", 0, x, y)

    def middle_of(self, selector):
        """Of an element of the page, which it scrolls into view."""
        return self.wait_for(lambda: self.script("""
            const element = document.querySelector(arguments[0]);
            element?.scrollIntoView({block: "nearest"});
            const box = element?.getBoundingClientRect();
            return box?.width && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            """, selector), selector)

    def choose(self, selector):
        self.point("mouse", "mouse", *self.middle_of(selector), "down", "up")

    def wait_to_read(self, selector, words):
        """Returns the element's text, once it has these words."""
        script = "return document.querySelector(arguments[0])?.textContent || ''"
        return self.wait_for(lambda: words in (text := self.script(script, selector)) and text,
                             f"{words!r} in {selector}")

    def errors(self):
        return self.script("return window.watched?.errors ?? []")


class ChromiumPage(Page):
    """A new tab. As in the other browsers, files are saved in the test's home folder."""

    def __init__(self, driver):
        super().__init__(driver)
        self.origins = set()
        self.first_tab = driver.current_window_handle
        self.devtools("Browser.setDownloadBehavior", behavior="allow",
                      downloadPath=str(Path.home()))
        self.new_tab()

    def devtools(self, method, **parameters):
        return self.driver.execute_cdp_cmd(method, parameters)

    def new_tab(self):
        self.driver.switch_to.new_window("tab")
        self.fingers = {}
        self.before_each_page(WATCH)
        self.resize(800, 600)
        return self.driver.current_window_handle

    def close_tab(self):
        """Goes on in a new one."""
        self.driver.close()
        self.driver.switch_to.window(self.first_tab)
        self.new_tab()

    def before_each_page(self, script):
        return self.devtools("Page.addScriptToEvaluateOnNewDocument", source=script)

    def resize(self, width, height, phone=False):
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height,
                      deviceScaleFactor=1, mobile=phone)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)

    def open(self, link, title=None):
        self.origins.add("/".join(link.split("/")[:3]))
        super().open(link, title)

    def touch(self, phase, finger, x, y):
        """ChromeDriver forgets a finger between two commands, so these go to the browser itself."""
        self.fingers[finger] = {"id": finger, "x": x, "y": y}
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
        points = [self.fingers.pop(finger)] if phase == "up" else [*self.fingers.values()]
        self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def wait_to_be_kept(self):
        """Until the version that is running would also run offline. Returns its folder."""
        return self.wait_until("""(async () => {
            const folder = document.querySelector("link[rel=manifest]")?.getAttribute("href")
                .match(/static\\/\\w+/)[0];
            const worker = await navigator.serviceWorker.getRegistration();
            const copy = worker?.active && await caches.match(worker.scope);
            return copy && (await copy.text()).includes(folder) && folder;
        })()""")

    def kept_files(self):
        return self.script("""return (async () => {
            const cache = await caches.open(...await caches.keys());
            return (await cache.keys()).map((file) => file.url);
        })()""")

    def close(self):
        """Leaves nothing behind, as a later test's server may get the same port."""
        for tab in set(self.driver.window_handles) - {self.first_tab}:
            self.driver.switch_to.window(tab)
            self.driver.close()
        self.driver.switch_to.window(self.first_tab)
        for origin in self.origins:
            self.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="all")
        self.devtools("Network.clearBrowserCache")
        self.driver.get_log("browser")


class WebKitPage(Page):
    """Its driver turns touches into clicks and loses keys, so both come from the X server."""

    def __init__(self, driver, touchscreen):
        super().__init__(driver)
        self.touchscreen = touchscreen

    def resize(self, width, height, phone=False):
        self.driver.set_window_size(width, height + self.script("return outerHeight - innerHeight"))
        self.wait_until(f"innerWidth <= {max(width, 500)}")
        self.touchscreen.xdotool("mousemove", "4", "200")  # keys go to the window under it

    def key(self, phase, key):
        self.touchscreen.xdotool(f"key{phase}", key)

    def touch(self, phase, finger, x, y):
        toolbar = self.script("return outerHeight - innerHeight")
        self.touchscreen.touch(phase, finger, x, y + toolbar)


@contextmanager
def webkit_page(touchscreen):
    """Needs DISPLAY to be the touchscreen's."""
    options = webdriver.WebKitGTKOptions()
    (options.binary_location,) = glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options=options, service_log_path=os.devnull) as driver:
        yield WebKitPage(driver, touchscreen)


@contextmanager
def firefox_page():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(Path.home()))
    options.set_preference("browser.download.alwaysOpenPanel", False)  # it would take the focus
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    options.set_preference("network.dns.disabled", True)  # it would ask for Mozilla's services
    service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
    with webdriver.Firefox(service=service, options=options) as driver:
        yield Page(driver)


def save_replay(page):
    """Starts the game afresh, and saves its latest replay as a file. Returns the path."""
    page.open(page.driver.current_url.split("?")[0])

    def is_open():
        """The title screen may be covered at any moment by the offer of a recovery code."""
        page.wait_frames(2)
        if "My replays" in page.driver.title:
            return True
        if entries := page.lines_with("My replays"):
            page.point("mouse", "mouse", *entries[-1][1:], "down", "up")
        else:
            page.press("Escape")
    page.wait_for(is_open, "the list of replays")
    page.find("RESULT")
    page.wait_frames(2)
    page.click("Save ")
    (path,) = page.wait_for(lambda: [path for path in Path.home().glob("*.ghost")
                                     if path.stat().st_size], "the file")
    return path


def keys_of(path):
    """Each set of keys that was held in a run, in order."""
    spans = re.findall(r"^\d+(.*)", replay("convert", path, "-").stdout, re.M)
    return [set(re.findall("left|right|jump", span)) for span in spans]
