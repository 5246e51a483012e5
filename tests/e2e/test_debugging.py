"""The tools against a build with a deliberate bug, which tests/inspect/CMakeLists.txt describes."""

import csv
import os
import re
import subprocess

import pytest

from programs import BIN, PATIENCE, ROOT, replay, replay_json, run

ALTERED = BIN.parent / "altered"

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


def commands_in(text):
    """Each command of the console blocks, with a pattern for its output: `...` is any lines."""
    for block in re.findall(r"```console\n(.*?)```", text, re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, output = step.split("\n", 1)
            yield command, "(?s:.*)".join(map(re.escape, output.split("...\n")))


def test_the_walk_in_the_docs_goes_as_written(tmp_path):
    altered("convert", ROOT / "tests/inspect/bug_report.txt", "bug.ghost")
    (tmp_path / "tests/logs").mkdir(parents=True)
    before, after = (ROOT / "docs/debugging.md").read_text().split("### 5. Fix it")
    for text, programs in ((before, ALTERED), (after, BIN)):
        steps = list(commands_in(text))
        assert steps
        for command, pattern in steps:
            done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True,
                                  stderr=subprocess.STDOUT, timeout=PATIENCE,
                                  env={**os.environ, "PATH": f"{programs}:{os.environ['PATH']}"})
            assert re.fullmatch(pattern, done.stdout), f"{command}\n{done.stdout}"


def test_the_docs_name_every_field():
    page = (ROOT / "docs/debugging.md").read_text()
    header = replay("trace", "good.ghost", "--to", 0, "--fields", "all").stdout.split()[0]
    assert [name for name in header.split(",") if f"`{name}`" not in page] == []
