"""The game's --screenshot, and what the game does with no display."""

import shutil
import subprocess

import pytest
from PIL import Image, ImageChops

from programs import BIN, run

COAT = (0xFF, 0xCB, 0x47)


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "à droite.txt"
    path.write_text("course classic:42\n30 right\n30 none\n")
    return path


def shoot(log, *arguments):
    out = log.with_suffix(".png")
    run("ghostclimb", log, "--screenshot", out, *arguments)
    with Image.open(out) as picture:
        return picture.convert("RGB")


def runner_in(picture):
    """The middle of the runner's coat, as a share of the picture's height from its middle."""
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, COAT)).split()
    unlike = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    left, top, right, bottom = unlike.point(lambda level: 255 * (level == 0)).getbbox()
    return ((left + right - picture.width) / 2 / picture.height,
            (top + bottom - picture.height) / 2 / picture.height)


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_the_runner_is_drawn_where_the_tick_puts_them(log, home, size):
    picture = shoot(log, "--tick", 45, "--size", "%dx%d" % size)
    assert picture.size == size
    # Half a second at 200 px/s; the body's middle is 16 above a floor 200 below the view's.
    assert runner_in(picture) == pytest.approx((100 / 600, 184 / 600), abs=6 / 600)
    assert list(home.iterdir()) == []


def test_a_copy_of_the_program_needs_no_other_file(log, tmp_path):
    alone = shutil.copy(BIN / "ghostclimb", tmp_path)
    subprocess.run([alone, log, "--screenshot", tmp_path / "alone.png"], cwd="/", check=True)
    with Image.open(tmp_path / "alone.png") as picture:
        assert picture.convert("RGB") == shoot(log)


@pytest.mark.parametrize("arguments, words", [
    (["--tick", "soon"], "--tick takes a number"),
    (["--tick", "-1"], "--tick takes a number"),
    (["--size", "800"], "WIDTHxHEIGHT"),
    (["--size", "99999x600"], "WIDTHxHEIGHT"),
])
def test_bad_options_are_named_and_nothing_is_written(log, arguments, words):
    out = log.with_suffix(".png")
    assert words in run("ghostclimb", log, "--screenshot", out, *arguments, status=2).stderr
    assert not out.exists()


def test_a_screenshot_needs_a_run_and_a_place(log, tmp_path):
    assert "needs a run" in run("ghostclimb", "--screenshot", tmp_path / "a.png", status=2).stderr
    assert "--screenshot" in run("ghostclimb", log, "--tick", 1, status=2).stderr
    nowhere = tmp_path / "missing" / "a.png"
    assert "missing" in run("ghostclimb", log, "--screenshot", nowhere, status=2).stderr


def test_with_no_display_the_game_says_so(home):
    assert "no display" in run("ghostclimb", status=2).stderr
    assert list(home.iterdir()) == []
