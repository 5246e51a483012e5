"""The committed art and sounds are what their sources make."""

import re
import subprocess
import sys

from PIL import Image

from programs import ROOT

ASSETS = ROOT / "client" / "assets"
VIEW = ROOT / "client" / "view"


def pixels_of(path):
    with Image.open(path) as picture:
        return picture.size, picture.tobytes()


def test_the_art_is_up_to_date(tmp_path):
    subprocess.run([sys.executable, "-B", ASSETS / "art" / "paint.py", tmp_path], check=True)
    for name in (path.name for path in ASSETS.glob("*.png")):
        assert pixels_of(tmp_path / name) == pixels_of(ASSETS / name), "run art/paint.py"
    for name in ("sprites.h", "sprites.c"):
        assert (tmp_path / name).read_text() == (VIEW / name).read_text(), "run art/paint.py"


def test_the_art_keeps_to_the_palette():
    palette = set(re.findall(r"0x(\w{6})FFU", (VIEW / "palette.h").read_text()))
    with Image.open(ASSETS / "sprites.png") as picture:
        used = {bytes(color).hex() for _, color in picture.convert("RGBA").getcolors()}
    assert used <= {color + "ff" for color in palette} | {"00000000"}


def test_the_sounds_are_up_to_date(tmp_path):
    subprocess.run([sys.executable, ASSETS / "sounds" / "compose.py", tmp_path], check=True)
    made, kept = ({path.name: path.read_bytes() for path in folder.glob("*.wav")}
                  for folder in (tmp_path, ASSETS / "sounds"))
    assert made == kept, "run sounds/compose.py"
