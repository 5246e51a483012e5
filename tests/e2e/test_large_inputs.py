"""Logs and maps as large as their limits allow take memory in keeping with their size."""

import json
import subprocess

import pytest

from programs import BIN, PATIENCE

TOOL = BIN / "ghostclimb-replay"
MAP_BYTES = 16_000_000
ENDS = [{"id": 1, "type": "start", "point": True, "x": 16, "y": 32},
        {"id": 2, "type": "goal", "x": 288, "y": 0, "width": 32, "height": 32}]


def run_within(limit_mib, *arguments):
    """Returns the exit status and all that was printed, under a cap on memory."""
    # ASan reserves terabytes at the start, so under it only the answers are checked.
    cap = "unlimited" if b"__asan_init" in TOOL.read_bytes() else limit_mib * 1024
    done = subprocess.run(["sh", "-c", f'ulimit -d {cap} && exec "$@"', "sh", TOOL, *arguments],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          timeout=PATIENCE)
    return done.returncode, done.stdout


def map_with(folder, layer, item):
    """A map whose second layer has its "ITEMS" replaced by as many of these as fit."""
    text = json.dumps({"width": 2000, "height": 2000, "tilewidth": 32, "tileheight": 32,
                       "layers": [{"type": "objectgroup", "objects": ENDS}, layer]})
    items = ",".join([item] * (MAP_BYTES // (len(item) + 1)))
    (folder / "map.tmj").write_text(text.replace('"ITEMS"', f"[{items}]"))
    return f"level:{folder / 'map.tmj'}"


def test_a_log_full_of_expectations_is_checked_to_its_last_line(tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("course classic:1\n" + ("expect " + "x or " * 128 + "y\n") * 99_999
                   + "expect vx\n")
    status, said = run_within(400, "verify", log)
    assert status == 1 and "log.txt:100001: expected vx" in said


@pytest.mark.parametrize("item, words", [("{}", "700000 objects"), ("[]", "700000 objects"),
                                         ('""', "2500000 values"), ("0", "2500000 values")])
def test_a_map_of_more_items_than_tiled_could_fit_in_is_refused(tmp_path, item, words):
    course = map_with(tmp_path, {"type": "objectgroup", "objects": "ITEMS"}, item)
    status, said = run_within(100, "course", course)
    assert status == 1 and words in said


@pytest.mark.parametrize("layer, item, limit_mib", [
    ({"type": "tilelayer", "name": "solid", "width": 2000, "height": 4000, "data": "ITEMS"},
     "0", 200),
    ({"type": "objectgroup", "objects": [{"polygon": "ITEMS"}]}, '{"x":1,"y":2}', 100),
    ({"type": "objectgroup", "objects": "ITEMS"},
     '{"height":0,"id":3,"name":"","rotation":0,"type":"","visible":true,"width":0,"x":0,"y":0}',
     400),
    ({"type": "objectgroup", "properties": "ITEMS"}, '{"name":"a","type":"int","value":0}', 400),
], ids=["tiles", "points", "objects", "properties"])
def test_the_densest_maps_that_tiled_writes_load(tmp_path, layer, item, limit_mib):
    status, said = run_within(limit_mib, "course", map_with(tmp_path, layer, item))
    assert status == 0 and "goal" in said


def test_a_huge_name_is_not_read_again_for_each_object_in_its_layer(tmp_path):
    layer = {"type": "objectgroup", "name": "a" * 8_000_000, "objects": [*ENDS, *[{}] * 200_000]}
    (tmp_path / "map.tmj").write_text(json.dumps({
        "width": 10, "height": 10, "tilewidth": 32, "tileheight": 32, "layers": [layer]}))
    status, said = run_within(200, "course", f"level:{tmp_path / 'map.tmj'}")
    assert status == 0 and "goal" in said


def test_a_tileset_that_is_named_many_times_is_kept_once(tmp_path):
    tiles = "".join(f'<tile id="{number}" type="coin"/>' for number in range(100_000))
    (tmp_path / "set.tsx").write_text(f'<tileset tilewidth="32">{tiles}</tileset>')
    coin = {"gid": 127 * 100_000 + 1, "x": 64, "y": 64, "width": 8, "height": 8}
    (tmp_path / "map.tmj").write_text(json.dumps({
        "width": 10, "height": 10, "tilewidth": 32, "tileheight": 32,
        "tilesets": [{"firstgid": 1 + i * 100_000, "source": "set.tsx"} for i in range(128)],
        "layers": [{"type": "objectgroup", "objects": [*ENDS, coin]}]}))
    status, said = run_within(200, "course", f"level:{tmp_path / 'map.tmj'}")
    assert status == 0 and "coin" in said


def test_tilesets_that_together_describe_too_many_tiles_are_refused(tmp_path):
    tiles = "".join(f'<tile id="{number}" type="coin"/>' for number in range(130_000))
    (tmp_path / "set.tsx").write_text(f'<tileset tilewidth="32">{tiles}</tileset>')
    for i in range(128):
        (tmp_path / f"{i}.tsx").symlink_to("set.tsx")
    (tmp_path / "map.tmj").write_text(json.dumps({
        "width": 10, "height": 10, "tilewidth": 32, "tileheight": 32,
        "tilesets": [{"firstgid": 1 + i * 130_000, "source": f"{i}.tsx"} for i in range(128)],
        "layers": [{"type": "objectgroup", "objects": ENDS}]}))
    status, said = run_within(400, "course", f"level:{tmp_path / 'map.tmj'}")
    assert status == 1 and "its files have more than 700000" in said
