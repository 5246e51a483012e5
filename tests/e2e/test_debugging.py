"""The tools against a build with a deliberate bug, which tests/inspect/CMakeLists.txt describes."""

import csv
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from programs import BIN, PATIENCE, ROOT, call, replay, replay_json, run

ALTERED = BIN.parent / "altered"
REPORT = ROOT / "docs/bug.ghost"

# Ten seconds at rest, then a jump. By the rules the feet are back at 0 on its 59th tick, falling at
# 386.667 px/s, which is too fast for the altered build to land them.
LOG = "course classic:5\n600 none\n1 jump\n300 none\n"
LANDING = 659


def altered(*arguments, **options):
    return run(ALTERED / "ghostclimb-replay", *arguments, **options)


@pytest.fixture(autouse=True)
def recorded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    replay("convert", "-", "good.ghost", input=LOG)


def test_verify_names_the_window_of_the_desync():
    done = altered("verify", "good.ghost", status=1)
    first, last = map(int, re.search(r"desync in ticks (\d+) to (\d+)", done.stdout).groups())
    assert first <= LANDING <= last < first + 256


def test_a_run_that_fails_its_checks_is_traced_with_a_warning():
    done = altered("trace", "good.ghost")
    assert re.search(r"warning: good.ghost: desync between ticks 512 and \d+", done.stderr)
    assert list(csv.DictReader(done.stdout.splitlines()))[LANDING + 1]["y"] == "-6.667"


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_diff_names_the_exact_tick_and_field(tmp_path, form):
    (tmp_path / "good").write_text(replay("trace", "good.ghost").stdout)
    (tmp_path / "bad").write_text(altered("trace", "good.ghost", *form).stdout)
    for good in ("good", "good.ghost"):
        [found] = replay_json("diff", good, "bad", status=1)
        assert (found["tick"], found["cause"], found["exact"]) == (LANDING, "simulation", True)
        assert found["fields"][0] == {"field": "vy", "a": "0.000", "b": "-386.667"}


def test_diff_tells_recordings_of_the_same_keys_apart():
    for name, program in (("a.ghost", replay), ("b.ghost", altered)):
        program("convert", "-", name, input=LOG.replace("300", "70"))
    [found] = replay_json("diff", "a.ghost", "b.ghost", status=1)
    assert (found["cause"], found["exact"]) == ("simulation", False)


def test_minimize_shrinks_what_two_builds_disagree_on():
    command = [ALTERED / "ghostclimb-replay", "verify"]
    replay("minimize", "good.ghost", "-o", "small.ghost", "--", *command)
    altered("verify", "small.ghost", status=1)
    assert replay_json("verify", "small.ghost")[0]["ticks"] <= 60


def test_plot_marks_the_tick_that_breaks_an_invariant():
    def marks(picture):
        rings = ElementTree.fromstring(picture).findall(".//{*}circle[@class='broken']")
        return {ring.findtext("{*}title") for ring in rings}
    assert marks(altered("plot", REPORT).stdout) > {"tick 710: inside_solid"}
    assert marks(replay("plot", REPORT).stdout) == set()
    Path("old.csv").write_text(altered("trace", REPORT, "--fields", "all").stdout)
    assert marks(replay("plot", REPORT, "old.csv").stdout) > {"tick 710: inside_solid"}


@pytest.fixture
def history(tmp_path):
    """A repository whose "build" only picks one of the two programs that are built already."""
    def git(*arguments):
        call("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org",
             "-c", "commit.gpgsign=false", *arguments)

    source = tmp_path / "source"
    (source / "tools").mkdir(parents=True)
    shutil.copy(ROOT / "tools/bisect", source / "tools")
    git("init")
    for name, programs in [("start", BIN), ("before", BIN), ("unbuildable", None), ("mended", BIN),
                           ("culprit", ALTERED), ("after", ALTERED), ("last", ALTERED)]:
        command = f"ln -sfn {programs} bin" if programs else "false"
        (source / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(planted NONE)\n"
            f"add_custom_target(ghostclimb-replay COMMAND {command})\n")
        git("add", ".")
        git("commit", "--allow-empty", "-m", name)
        git("tag", name)
    return source / "tools/bisect"


def test_bisect_blames_the_commit_with_the_bug_whatever_the_run_was_recorded_by(history):
    # A fast fall past a coin misses it, which breaks no invariant.
    fall = ("course level:fall\nsize 200 600\nstart 100 500\nbox goal 0 0 9 9\n"
            "box coin 90 250 20 20\n60 none\n")
    Path("test.txt").write_text(fall + "expect score == 10\n")
    altered("convert", "-", "missed.ghost", input=fall)
    for file, symptom in [(REPORT, "the keys break an invariant"),
                          ("missed.ghost", "the run plays as it was recorded"),
                          ("test.txt", "the run fails to verify")]:
        said = call(history, file, "start")
        assert symptom in said and re.search(r"is the first bad commit\n(?s:.*)\n +culprit\n", said)


def test_bisect_blames_nobody_if_the_ends_are_alike(history):
    assert "nothing tells the two" in run(history, REPORT, "culprit", status=2).stderr


def commands_in(text):
    """Each command of the console blocks, with a pattern for its output: `...` is any lines."""
    for block in re.findall(r"```console\n(.*?)```", text, re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, output = step.split("\n", 1)
            yield command, "(?s:.*)".join(map(re.escape, output.split("...\n")))


def test_the_walk_in_the_docs_goes_as_written(tmp_path):
    """In one shell, at the top of what looks like a built checkout."""
    (tmp_path / "tests/logs").mkdir(parents=True)
    (tmp_path / "build").symlink_to(BIN.parent)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    steps = list(commands_in((ROOT / "docs/debugging.md").read_text()))
    script = "".join(f"{command}\necho '$'\n" for command, _ in steps)
    done = subprocess.run(["bash", "-c", script], stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.STDOUT, timeout=PATIENCE)
    assert steps
    for (command, pattern), output in zip(steps, done.stdout.split("$\n")[:-1], strict=True):
        assert re.fullmatch(pattern, output), f"{command}\n{output}"
    assert "tick 710: inside_solid" in (tmp_path / "bug.svg").read_text()


def test_the_docs_name_every_field():
    page = (ROOT / "docs/debugging.md").read_text()
    header = replay("trace", "good.ghost", "--to", 0, "--fields", "all").stdout.split()[0]
    assert [name for name in header.split(",") if f"`{name}`" not in page] == []
