"""The replay tool on `ascent`, and on a level with the moves and boxes of rules 2."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest

from programs import replay, replay_json

LEVEL = """course level:yard
rules 2
size 800 600
movement acrobat
pit respawn
start 400 20
box solid 0 0 800 20
box goal 0 592 8 8
box hazard 560 20 20 20
box checkpoint 480 20 20 60
box spring 100 300 50 10
box crumbling 200 300 50 10
box moving 400 300 50 10 left 90
box booster 500 300 50 10 left
box ice 600 300 50 10
box wind 0 400 50 100 up
box orb 700 400 20 20
60 right
"""


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("level.txt").write_text(LEVEL)
    replay("bot", "ascent:7", "--skill", 8, "--seconds", 30, "-o", "climb.ghost")


def table(*arguments):
    return list(csv.DictReader(replay(*arguments).stdout.splitlines()))


def test_a_log_keeps_every_kind_of_box_and_a_climb_its_result():
    replay("convert", "level.txt", "level.ghost")
    assert replay("convert", "level.ghost", "-").stdout == LEVEL
    replay("convert", "climb.ghost", "climb.txt")
    assert Path("climb.txt").read_text().startswith("course ascent:7\nrules 2\n")
    ghost, log = replay_json("verify", "--invariants", "climb.ghost", "climb.txt")
    assert ghost["hash"] == log["hash"]


def test_a_trace_names_kicks_checkpoints_and_hurts_and_counts_the_combo():
    events = [(row["event"], row["kind"]) for row in table("trace", "level.txt", "--events")]
    assert events[:3] == [("checkpoint", "checkpoint"), ("respawn", ""), ("hurt", "hazard")]
    [kick] = replay_json("trace", "climb.ghost", "--find", "events has wall_kick and combo > 1")
    assert "wall_kick" in kick["events"].split("+") and kick["combo"] > 1


def test_course_lists_the_boxes_that_a_climb_lands_on():
    boxes = {row["index"]: row for row in table("course", "climb.ghost", "--count", 500)}
    assert len(boxes) == 500 and boxes["0"]["zone"] == "Courtyard"
    landings = [row for row in table("trace", "climb.ghost", "--events") if row["event"] == "land"]
    assert len(landings) > 20
    for landing in landings:
        box = boxes[landing["subject"]]
        left = float(box["x"])
        assert (box["y"], box["kind"]) == (landing["y"], landing["kind"])
        assert left - 32 < float(landing["x"]) < left + float(box["width"]) + float(box["travel"])


def test_course_gives_a_levels_headings_and_travel():
    [moving] = [row for row in table("course", "level.txt") if row["kind"] == "moving"]
    assert (moving["x"], moving["travel"], moving["heading"]) == ("310.000", "90.000", "left")


def test_plot_draws_the_boxes_that_course_lists():
    for run in ("climb.ghost", "level.txt"):
        replay("plot", run, "-o", "out.svg")
        titles = {title.text for title in ElementTree.parse("out.svg").findall(".//{*}title")}
        assert titles >= {f"box {row['index']}: {row['kind']} {row['heading']}".strip()
                          for row in table("course", run, "--count", 60)}


@pytest.mark.parametrize("run", ["climb.ghost", "level.txt"])
def test_diff_finds_a_changed_combo_in_a_saved_trace(run):
    rows = replay("trace", run).stdout.splitlines()
    rows[21] = rows[21].rpartition(",")[0] + ",99"
    Path("saved.csv").write_text("\n".join(rows))
    said = replay("diff", "saved.csv", run, status=1).stdout
    assert "tick 20: the simulation differs" in said and "combo: 99 -> " in said


@pytest.mark.parametrize("run, condition", [("climb.ghost", "events has wall_kick"),
                                            ("climb.ghost", "combo == 2"),
                                            ("climb.ghost", "vx > 550 and vy > 900"),
                                            ("level.txt", "events has hurt")])
def test_minimize_finds_a_short_way_to_each_new_move(run, condition):
    replay("minimize", run, "-o", "small.txt", "--until", condition)
    assert sum(line[0].isdigit() for line in Path("small.txt").read_text().splitlines()) <= 6
    [found] = replay_json("trace", "small.txt", "--find", condition)
    assert found["tick"] == replay_json("verify", "small.txt")[0]["ticks"]
