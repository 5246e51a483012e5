"""verify, trace, course, convert, diff and plot, as people and scripts use them."""

import csv
import os
import pty
import re
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from programs import BIN, PATIENCE, ROOT, replay, replay_json

PROGRAM = BIN / "ghostclimb-replay"
HOP = "course classic:5\n2 right\n1 jump\n70 none\n"
LEVEL = """course level:room
size 400 200
start 20 20
box solid 0 0 400 20
box coin 100 20 10 10
box goal 200 20 10 40
100 right
"""


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hop.txt").write_text(HOP)
    Path("level.txt").write_text(LEVEL)


def table(*arguments, **options):
    return list(csv.DictReader(replay(*arguments, **options).stdout.splitlines()))


def test_every_command_has_help_with_examples():
    commands = re.findall(r"^  ([a-z]+) ", replay("--help").stdout.split("Examples")[0], re.M)
    assert {"verify", "trace", "course", "convert", "diff", "minimize", "plot"} <= set(commands)
    for command in commands:
        examples = replay(command, "--help").stdout.split("Examples")[1]
        assert f"ghostclimb-replay {command}" in examples


@pytest.mark.parametrize("command", [[], ["trace"]])
def test_help_is_also_a_command(command):
    assert replay("help", *command).stdout == replay(*command, "--help").stdout


@pytest.mark.parametrize("arguments, words", [
    ([], "expected COMMAND"),
    (["prove", "cliffs.tmj"], "write level:cliffs.tmj"),
    (["plot", "hop.txt", "-o", "hop.png"], "such as run.svg"),
    (["convert", "hop.txt", "missing/hop.ghost"], "cannot write missing/hop.ghost:"),
    (["verfy"], "no command 'verfy'"),
    (["verify", "missing.ghost"], "cannot read missing.ghost"),
    (["convert", "hop.txt", "hop.bin"], "ends in .ghost or .txt"),
    (["trace", "hop.txt", "--fields", "tick,speed"], "found 'speed'"),
    (["trace", "hop.txt", "--until", "y = 0"], "--until: expected ==, !="),
    (["trace", "hop.txt", "--from", "soon"], "expected a tick"),
    (["trace", "hop.txt", "--from", "9", "--to", "8"], "--from is after --to"),
    (["course", "classic:1", "--count", "-1"], "expected a whole number"),
    (["plot", "hop.txt", "level.txt"], "plot them apart"),
    (["plot", "-o", "hop.txt", "level.txt"], "a name for a picture"),
    (["minimize", "hop.txt", "-o", "out.txt"], "--until CONDITION"),
])
def test_wrong_usage_says_why_and_exits_with_2(arguments, words):
    assert words in replay(*arguments, status=2).stderr


def test_verify_gives_the_result_of_either_form():
    replay("convert", "level.txt", "level.ghost")
    log, ghost = replay_json("verify", "level.txt", "level.ghost")
    # The right edge goes from 36 to past 200 at 10 px in 3 ticks.
    assert [log[key] for key in "ok ticks height score end".split()] == [True, 50, 20, 10, "goal"]
    assert re.fullmatch("[0-9a-f]{16}", log["hash"]) and "reason" not in log
    assert ghost == {**log, "file": "level.ghost"}


def test_verify_refuses_each_kind_of_bad_file_and_goes_on():
    replay("convert", "hop.txt", "hop.ghost")
    good = Path("hop.ghost").read_bytes()
    files = {
        "empty": b"",
        "truncated": good[:-5],
        "damaged": good[:-6] + bytes([good[-6] ^ 1]) + good[-5:],
        "newer_version": good[:4] + b"\x63" + good[5:],
        "malformed": b"course classic:5\n3 rihgt\n",
        "unmet_expectation": b"course classic:5\nexpect y > 0\n",
    }
    for name, content in files.items():
        Path(name).write_bytes(content)
    *bad, last = replay_json("verify", *files, "hop.ghost", status=1)
    assert [result["reason"] for result in bad] == list(files) and last["ok"]
    assert all(result["message"].startswith(result["file"] + ":") for result in bad)
    assert "malformed:2: expected left, right" in replay("verify", "malformed", status=1).stderr


def test_verify_takes_ten_thousand_files_in_stable_order():
    replay("convert", "hop.txt", "hop.ghost")
    Path("runs/deeper").mkdir(parents=True)
    names = [f"runs/{number:05}.ghost" for number in range(9999)]
    for name in names:
        os.link("hop.ghost", name)
    Path("runs/deeper/bad.TXT").write_text("nonsense")
    Path("runs/notes.md").write_text("not a run")
    Path("runs/loop").symlink_to(".")
    done = replay("verify", "runs", "--jobs", 4, status=1)
    listed = [line.split(":")[0] for line in done.stdout.splitlines()]
    assert listed == names + ["runs/deeper/bad.TXT"]
    assert "10000 runs: 9999 ok, 1 failed" in done.stderr


def test_a_folder_with_no_runs_is_no_success():
    Path("runs").mkdir()
    assert "holds no .ghost or .txt files" in replay("verify", "runs", status=2).stderr


def test_verify_shows_progress_on_a_terminal_only():
    screen, terminal = pty.openpty()
    subprocess.run([PROGRAM, "verify", "."], stdout=subprocess.DEVNULL, stderr=terminal,
                   timeout=PATIENCE, check=True)
    assert b"verified 0 of 2" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert "verified" not in replay("verify", ".").stderr


def test_a_file_name_cannot_steer_the_terminal_or_break_json():
    name = os.fsdecode(b"\x1b[2J\xff.txt")
    Path(name).write_text(HOP)
    assert "\x1b" not in replay("verify", name).stdout
    assert replay_json("verify", name)[0]["file"] == "\x1b[2J\ufffd.txt"


def test_a_level_is_named_for_all_of_its_file_but_the_ending():
    Path("Cave v1.2.tmj").write_bytes((ROOT / "common/levels/maps/cave.tmj").read_bytes())
    [result] = replay_json("verify", "-", input="course level:Cave v1.2.tmj\n1 left\n")
    assert result["course"].startswith("level:cave-v12@")


@pytest.mark.parametrize("goal_y, legend", [(580, "The proved route"), (0, "There is no route")])
def test_plot_draws_a_map_with_its_route_or_without(goal_y, legend):
    Path("山.tmx").write_text(f"""<map width="20" height="20" tilewidth="32" tileheight="32">
        <objectgroup><object type="solid" y="600" width="640" height="40"/>
        <object type="start" x="32" y="600"/>
        <object type="goal" x="400" y="{goal_y}" width="20" height="20"/></objectgroup></map>""")
    replay("plot", "level:山.tmx", "-o", "out.svg")
    picture = ElementTree.parse("out.svg")
    texts = [text.text for text in picture.findall(".//{*}text")]
    assert texts[0].startswith("level:山@") and texts[1].startswith(legend)
    assert "box 1: goal" in [title.text for title in picture.findall(".//{*}title")]


def test_a_map_is_found_beside_its_log():
    source = next((ROOT / "common/levels/maps").glob("*.tmj"))
    Path("sub").mkdir()
    Path("sub/My Map.tmj").write_bytes(source.read_bytes())
    Path("sub/run.txt").write_text("course level:My Map.tmj  # beside it\n5 none\n")
    assert replay_json("verify", "sub/run.txt")[0]["course"].startswith("level:my-map@")


def test_trace_has_a_row_for_each_tick_from_the_start():
    rows = table("trace", "-", input=HOP)
    assert list(rows[0])[:12] == (
        "tick x y vx vy on_ground on_wall jumps_left pose camera_y height score").split()
    assert [int(row["tick"]) for row in rows] == list(range(74))
    assert list(rows[3].values())[:14] == (
        "3 390.667 6.444 0.000 386.667 0 0 1 jump 200.000 6 0 jump jump:0").split()


def test_trace_keeps_to_a_range_and_fields():
    options = ["--from", 2, "--to", "0:00.05", "--fields", "tick,Y,platform"]
    assert replay_json("trace", "hop.txt", *options) == [
        {"tick": 2, "y": 0, "platform": 0}, {"tick": 3, "y": 6.444, "platform": None}]


def test_trace_lists_events_with_their_platform():
    assert replay("trace", "hop.txt", "--events", "--fields", "tick").stdout.split() == [
        "tick,event,subject,kind", "3,jump,0,solid", "61,land,0,solid"]
    assert replay_json("trace", "level.txt", "--events", "--fields", "tick") == [
        {"tick": 20, "event": "coin", "subject": 0, "kind": "coin"},
        {"tick": 50, "event": "end", "subject": None, "kind": "goal"}]


def test_conditions_stop_filter_and_find():
    def ticks(*options, status=0):
        return [int(row["tick"]) for row in table("trace", "hop.txt", *options, status=status)]
    assert ticks("--until", "y > 0") == [0, 1, 2, 3]
    assert ticks("--where", "pose == run") == [1, 2]
    assert ticks("--find", "pose == fall") == [36]  # 34 ticks of gravity pass -50 px/s
    assert ticks("--find", "y > 100", status=1) == []


def test_a_closed_pipe_is_quiet_even_if_the_parent_ignores_it():
    Path("long.txt").write_text("course classic:5\n100000 none\n")
    with subprocess.Popen([PROGRAM, "trace", "long.txt"], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, restore_signals=False) as process:
        process.stdout.close()
        assert process.stderr.read() == b"" and process.wait(PATIENCE) == -signal.SIGPIPE


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, "trace", "hop.txt"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"cannot write" in done.stderr


def test_course_lists_platforms_and_boxes():
    rows = table("course", "classic:7", "--count", 50)
    assert list(rows[0].items())[:5] == [
        ("index", "0"), ("x", "250.000"), ("y", "0.000"), ("width", "300.000"), ("kind", "solid")]
    tops = [float(row["y"]) for row in rows]
    assert len(rows) == 50 and all(60 <= b - a <= 90 for a, b in zip(tops, tops[1:]))
    assert "goal" in [row["kind"] for row in table("course", "level:steps")]


@pytest.mark.parametrize("name", ["rush-all-zones", "ascent-all-zones"])
def test_course_covers_all_that_a_run_meets(name):
    run = ROOT / f"tests/golden/runs/{name}.ghost"
    listed = {row["index"] for row in table("course", run)}
    met = {row["subject"] for row in table("trace", run, "--events")} - {""}
    assert max(map(int, met)) > 99 and met <= listed


def test_course_says_that_a_tower_goes_on():
    assert "--count lists more" in replay("course", "rush:1").stderr


def test_a_log_from_a_tick_is_the_rest_of_its_run():
    replay("convert", "hop.txt", "rest.txt", "--from", 10)
    assert replay("diff", "hop.txt", "rest.txt").stdout == "the same from tick 10 to tick 73\n"
    assert "ends at tick 73" in replay("convert", "hop.txt", "-", "--from", 74, status=2).stderr


def test_a_run_stands_for_the_level_that_it_carries():
    replay("convert", "level.txt", "level.ghost")
    assert [row["kind"] for row in table("course", "level.ghost")] == ["coin", "solid", "goal"]
    assert ": proved: " in replay("prove", "level.txt").stdout
    assert table("course", "rush:level.txt", "--count", 1)[0]["width"] == "300.000"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_log_in_utf_16_is_the_same_log(encoding):
    Path("wide.txt").write_text("\ufeff" + HOP, encoding=encoding)
    assert table("trace", "wide.txt") == table("trace", "hop.txt")


def test_convert_writes_a_log_that_keeps_its_meaning():
    replay("convert", "hop.txt", "hop.GHOST")
    assert replay("convert", "hop.GHOST", "-").stdout == HOP.replace("\n", "\nrules 1\n", 1)


def test_diff_says_that_inputs_differ_and_shows_context():
    Path("late.txt").write_text(HOP.replace("2 right", "3 right"))
    said = replay("diff", "hop.txt", "late.txt", "--context", 1, status=1).stdout.splitlines()
    assert said[:2] == ["first difference at tick 3: the inputs differ", "  x: 390.667 -> 394.000"]
    assert [line[0] + line[1:].split()[0] for line in said[-5:]] == [" 2", "-3", "+3", "-4", "+4"]
    assert replay("diff", "hop.txt", "-", input=HOP).stdout == "the same from tick 0 to tick 73\n"


@pytest.mark.parametrize("name, box", [("hop.txt", "platform 0: solid"),
                                       ("level.txt", "box 0: coin")])
def test_plot_draws_each_route_over_the_course(name, box):
    hostile = "<script>&.txt"
    Path(hostile).write_bytes(Path(name).read_bytes())
    replay("plot", name, hostile, "-o", "out.svg")
    picture = ElementTree.parse("out.svg")
    assert box in [title.text for title in picture.findall(".//{*}title")]
    assert any(text.text.startswith(hostile) for text in picture.findall(".//{*}text"))
    panel = picture.find("{*}svg")
    routes = panel.findall("{*}polyline")
    assert [route.get("class") for route in routes] == ["route run0", "route run1"]
    x, y = map(float, routes[0].get("points").split()[0].split(","))
    floors = [[float(rect.get(key)) for key in ("x", "y", "width")]
              for rect in panel.findall("{*}rect")]
    assert any(top == y and left < x < left + width for left, top, width in floors)


@pytest.mark.parametrize("ticks", [60000, 60001, 60002])
def test_the_chart_of_a_long_run_ends_on_its_last_tick(ticks):
    Path("long.txt").write_text(f"course classic:5\n{ticks} none\n10 jump\n")
    Path("saved.csv").write_text(replay("trace", "long.txt", "--fields", "tick,x,y").stdout)
    picture = ElementTree.fromstring(replay("plot", "long.txt", "saved.csv").stdout)
    sampled, whole = [(end.get("cx"), end.get("cy")) for end in picture.findall("{*}circle")]
    assert sampled == whole


def test_plot_has_axes_in_pixels_and_overlays_a_saved_trace():
    Path("saved.csv").write_text(replay("trace", "hop.txt").stdout)
    Path("saved.json").write_text(replay("trace", "hop.txt", "--json").stdout)
    picture = ElementTree.fromstring(replay("plot", "saved.csv", "hop.txt", "saved.json").stdout)
    routes = [route.get("points") for route in picture.find("{*}svg").findall("{*}polyline")]
    assert len(routes) == 3 and len(set(routes)) == 1
    labels = [(text.get("class"), text.text) for text in picture.findall("{*}text")]
    assert {("axis below", "800"), ("axis left", "100")} <= set(labels)
    assert ("legend", "hop.txt: 96 px in 0:01.21, stopped") in labels

    assert "give its run as well" in replay("plot", "saved.csv", status=2).stderr
    Path("saved.csv").write_text("tick,y\n0,0\n")
    assert "saved.csv:2: expected `tick`, `x`" in replay("plot", "hop.txt", "saved.csv",
                                                         status=1).stderr


@pytest.mark.parametrize("line, offers", [
    ("ver", ["verify"]),
    ("trace --ev", ["--events"]),
    ("trace hop", ["hop.txt"]),
    ("trace hop.txt --fields tick,on_g", ["tick,on_ground"]),
    ("trace hop.txt --from ", []),
    ("course ru", ["rush:"]),
    ("minimize hop.txt --o", ["--output"]),
])
def test_bash_completes(line, offers):
    Path("hop.png").touch()
    script = """source "$1"; COMP_LINE="$2 $3"; COMP_POINT=${#COMP_LINE}; COMP_WORDS=("$2" "${@:4}")
        COMP_CWORD=$(($# - 3)); _ghostclimb_replay "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}" """
    source = ROOT / "tools/replay/ghostclimb-replay.bash"
    done = subprocess.run(["bash", "-c", script, "bash", source, PROGRAM, line, *line.split(" ")],
                          capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (offers, "")
