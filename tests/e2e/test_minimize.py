"""minimize, under conditions and commands."""

import signal
import subprocess
from pathlib import Path

import pytest

from programs import BIN, PATIENCE, ROOT, replay, replay_json, wait_for

PROGRAM = BIN / "ghostclimb-replay"


@pytest.fixture(autouse=True)
def five_minutes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    replay("bot", "classic:9", "--skill", 10, "--seconds", 300, "-o", "long.ghost")


def lines_of(name):
    return Path(name).read_text().splitlines()


@pytest.mark.parametrize("condition", ["pose == double_jump", "height > 250", "tick == 9000",
                                       "events has land and platform > 0"])
def test_five_minutes_shrink_to_ten_lines_that_end_on_the_condition(condition):
    assert replay_json("verify", "long.ghost")[0]["ticks"] == 5 * 60 * 60
    replay("minimize", "long.ghost", "-o", "small.txt", "--until", condition)
    assert len(lines_of("small.txt")) <= 10
    [found] = replay_json("trace", "small.txt", "--find", condition)
    assert found["tick"] == replay_json("verify", "small.txt")[0]["ticks"]


def keys_of(name):
    return [int(line.split()[0]) for line in lines_of(name) if line[0].isdigit()]


@pytest.mark.parametrize("run, condition", [("rush-all-zones", "events has crumble and y > 9000"),
                                            ("ascent-all-zones", "events has boost"),
                                            ("ascent-all-zones", "events has land and y > 40000")])
def test_what_happens_high_up_starts_from_the_last_footing(run, condition):
    replay("minimize", ROOT / f"tests/golden/runs/{run}.ghost", "-o", "small.txt",
           "--until", condition)
    assert len(lines_of("small.txt")) <= 7 and 0 < sum(keys_of("small.txt")) <= 90
    [found] = replay_json("trace", "small.txt", "--find", condition)
    assert found["tick"] == replay_json("verify", "--invariants", "small.txt")[0]["ticks"]
    assert "no whole run" in replay("convert", "small.txt", "small.ghost", status=2).stderr


def test_a_short_way_from_the_start_beats_a_state():
    replay("minimize", "long.ghost", "-o", "small.txt", "--until", "tick > 200 and on_ground")
    assert lines_of("small.txt")[2:] == ["201 none"]


def test_a_command_gets_a_state_only_if_it_can_read_one():
    script = f'! "{PROGRAM}" trace "$0" --find "y > 600"'
    replay("minimize", "long.ghost", "-o", "small.txt", "--", "sh", "-c", script)
    assert lines_of("small.txt")[2].startswith("state ") and len(keys_of("small.txt")) <= 2

    Path("idle.txt").write_text("course classic:9\n900 none\n")
    script = f'grep -q ^state "$0" && exit 1; ! "{PROGRAM}" trace "$0" --find "tick == 400"'
    replay("minimize", "idle.txt", "-o", "small.txt", "--", "sh", "-c", script)
    assert lines_of("small.txt")[2:] == ["400 none"]


def test_a_condition_that_the_run_never_meets_writes_nothing():
    done = replay("minimize", "long.ghost", "-o", "small.txt", "--until", "score > 0", status=1)
    assert "no tick" in done.stderr and not Path("small.txt").exists()


def test_a_command_must_go_on_failing_in_the_same_way():
    script = 'grep -q left {} || exit 7; grep -q jump {} && exit 3; true'
    replay("minimize", "long.ghost", "-o", "small.txt", "--", "sh", "-c", script)
    assert lines_of("small.txt")[2:] == ["1 left jump"]


def test_a_command_that_succeeds_or_is_missing_is_refused():
    arguments = ["minimize", "long.ghost", "-o", "small.txt", "--"]
    assert "succeeds" in replay(*arguments, "true", status=1).stderr
    assert "nowhere" in replay(*arguments, "./nowhere", status=2).stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_the_best_so_far(tmp_path, monkeypatch, how):
    """The command fails on the whole run and on its first half, and then hangs."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    script = ('echo | tee "$0.log" >> calls; [ $(wc -l < calls) -le 2 ] && exit 1; '
              'touch hung; exec sleep 60')
    command = [PROGRAM, "minimize", "long.ghost", "-o", "best.ghost", "--", "sh", "-c", script]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True,
                          preexec_fn=lambda: signal.signal(how, signal.SIG_DFL)) as process:
        wait_for(Path("hung").exists, "the third try")
        process.send_signal(how)
        assert "interrupted" in process.stderr.read() and process.wait(PATIENCE) == -how
    assert replay_json("verify", "best.ghost")[0]["ticks"] == 9000
    assert list((tmp_path / "scratch").iterdir()) == []
