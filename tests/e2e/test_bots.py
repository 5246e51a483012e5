"""The bot and prove commands, and the race that tools/play holds where there is no display."""

import json
import subprocess

from programs import BIN, PATIENCE, ROOT, replay, replay_json


def write_map(path, wall_height):
    def box(kind, x, y, width, height):
        return {"type": kind, "x": x, "y": y, "width": width, "height": height}

    objects = [box("solid", 0, 600, 800, 40), box("start", 40, 568, 32, 32),
               box("solid", 400, 600 - wall_height, 40, wall_height), box("goal", 700, 560, 40, 40)]
    path.write_text(json.dumps({
        "type": "map", "orientation": "orthogonal", "width": 25, "height": 20, "tilewidth": 32,
        "tileheight": 32, "layers": [{"type": "objectgroup", "name": "all", "objects": objects}],
    }))
    return f"level:{path}"


def test_the_same_arguments_give_the_same_run(tmp_path):
    for name in ("a", "b"):
        replay("bot", "rush:5", "--skill", 9, "--seconds", 10, "-o", tmp_path / f"{name}.ghost")
    assert (tmp_path / "a.ghost").read_bytes() == (tmp_path / "b.ghost").read_bytes()
    [result] = replay_json("verify", tmp_path / "a.ghost")
    assert (result["ticks"], result["end"]) == (600, "stopped")


def test_wrong_usage_names_the_option(tmp_path):
    assert "-o" in replay("bot", "rush:5", status=2).stderr
    assert "--skill" in replay("bot", "rush:5", "--skill", 11, "-o", "x.ghost", status=2).stderr


def test_prove_saves_keys_that_climb_the_tower(tmp_path):
    out = tmp_path / "proof.ghost"
    assert "proved: 50 platforms" in replay("prove", "classic:1", "--count", 50, "-o", out).stdout
    assert replay_json("verify", out)[0]["height"] >= 50 * 60


def test_prove_climbs_ascent_and_checks_the_pieces_of_no_other_tower():
    assert "proved: 50 platforms" in replay("prove", "ascent:1", "--count", 50).stdout
    assert "from 1 to 5000" in replay("prove", "ascent:1", "--count", 5001, status=2).stderr
    assert "takes an ascent course" in replay("prove", "rush:1", "--pieces", status=2).stderr


def test_prove_tells_possible_from_impossible_from_undecided(tmp_path):
    out = tmp_path / "route.ghost"
    replay("prove", write_map(tmp_path / "low.tmj", 190), "-o", out)  # a double jump rises 193.3
    assert replay_json("verify", out)[0]["end"] == "goal"
    assert "impossible" in replay("prove", write_map(tmp_path / "high.tmj", 300), status=1).stdout
    for course in ("rush:1", "level:cave"):
        assert "undecided" in replay("prove", course, "--budget", 100, status=2).stdout


def test_bots_race_on_a_local_server():
    board = subprocess.check_output([ROOT / "tools" / "bot-race", BIN], text=True, timeout=PATIENCE)
    assert all(f"Skill {skill} bot" in board for skill in (2, 4, 6, 8, 10)), board
