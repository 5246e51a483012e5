"""Plays the real game on a display of its own, with real key events, and reads its screen."""

import functools
import io
import os
import re
import subprocess

from PIL import ImageGrab, ImageOps

from programs import BIN, PATIENCE, ROOT, wait_for


@functools.cache
def read(picture):
    """Reading is slow, and a screen that is waited on mostly stands still."""
    return subprocess.run(["tesseract", "-", "-", "--psm", "6"], input=picture,
                          capture_output=True, check=True, timeout=PATIENCE,
                          env={**os.environ, "OMP_THREAD_LIMIT": "1"}).stdout.decode()


class Display:
    """An X server with nothing on it but one game, which therefore has the keyboard."""

    def __init__(self, size="800x600", server=None):
        server = server or ["Xvfb", "-screen", "0", f"{size}x24"]
        self.process = subprocess.Popen([*server, "-displayfd", "1", "-noreset"], text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.name = f":{int(self.process.stdout.readline())}"
        self.environment = {**os.environ, "DISPLAY": self.name, "SDL_VIDEODRIVER": "x11",
                            "SDL_RENDER_DRIVER": "software", "SDL_AUDIODRIVER": "dummy",
                            "SDL_FRAMEBUFFER_ACCELERATION": "0",
                            "LSAN_OPTIONS": f"suppressions='{ROOT}/tests/e2e/sdl_leaks.txt'"}

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, text=True,
                              capture_output=True, timeout=PATIENCE).stdout.strip()

    def close(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)


class ScreenReader:
    """For anything that has a screenshot()."""

    def lettering(self, box):
        """The words in a part of the screen are brighter than all that is behind them."""
        part = self.screenshot().crop(box)
        part = ImageOps.invert(part.resize((part.width * 3, part.height * 3)).convert("L"))
        picture = io.BytesIO()
        part.point(lambda value: 0 if value < 120 else 255).save(picture, "PNG")
        return picture.getvalue()

    def wait_to_see(self, words, box):
        """Only letters and digits are compared, as spaces and dots are easily misread."""
        def shows():
            text = read(self.lettering(box))
            print(f"looking for {words!r}, read {text!r}")
            return re.sub(r"\W", "", words) in re.sub(r"\W", "", text)
        wait_for(shows, f"{words!r} on the screen")


def jump_in_heat(player, heat):
    """This and the next take Games and Pages."""
    player.wait_for_title(f"Play: heat {heat}, on the ground")
    player.press("space")
    player.wait_for_title("climbing")


def give_up_heat(*players):
    """All open their menus first, as the heat may end with the first who gives up."""
    for player in players:
        player.press("Escape")
        player.wait_for_title("Paused")
        player.press("Down", "Down")
    for player in players:
        player.press("Return")


class Game(ScreenReader):
    def __init__(self, display, *arguments, launcher=(), **options):
        self.display = display
        self.process = subprocess.Popen([*launcher, BIN / "ghostclimb", *map(str, arguments)],
                                        env=display.environment, **options)
        self.window = wait_for(self.find_window, "the window")
        display.xdotool("windowfocus", self.window)

    def find_window(self):
        assert self.process.poll() is None, "the game has ended"
        return self.display.xdotool("search", "--onlyvisible", "--class", "ghostclimb")

    def title(self):
        assert self.process.poll() is None, "the game has ended"
        return self.display.xdotool("getwindowname", self.window)

    def wait_for_title(self, words):
        """The window's title names the screen."""
        return wait_for(lambda: words in (title := self.title()) and title, f"the title {words!r}")

    def press(self, *keys):
        self.display.xdotool("key", *keys)

    def type(self, text):
        self.display.xdotool("type", text)
        self.press("Return")

    def hold(self, key, until):
        """Holds a key down until the title has these words, and returns the title."""
        self.display.xdotool("keydown", key)
        title = self.wait_for_title(until)
        self.display.xdotool("keyup", key)
        return title

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display.name)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def quit(self):
        """Asks it to end, as closing its window does."""
        if self.process.poll() is None:
            self.process.terminate()
            assert self.process.wait(PATIENCE) == 0
