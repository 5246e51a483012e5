"""The game itself, under Xvfb."""

import re
import sqlite3
import time
from contextlib import ExitStack, closing

import pytest

from game import Display, Game, give_up_heat, jump_in_heat
from programs import BIN, replay_json, wait_for

pytestmark = pytest.mark.skipif(not (BIN / "ghostclimb").exists(), reason="built without the game")

# Parts of an 800 x 600 screen.
RESULT = (56, 96, 228, 146)
LADDER = (590, 452, 800, 566)
FIRST_ROW = (56, 164, 744, 198)
BADGE = (0, 520, 260, 560)
DAILY = (220, 146, 580, 204)


@pytest.fixture
def start_game():
    with ExitStack() as stack:
        def start(*arguments):
            display = stack.enter_context(closing(Display()))
            game = Game(display, *arguments)
            stack.callback(game.quit)
            return game

        yield start


def jump_and_fall(game):
    """Returns the title of the results, once they have the server's rank."""
    game.press("space")
    time.sleep(1)
    game.hold("d", until="Results")
    return game.wait_for_title("rank")


def only_replay(profile):
    (path,) = wait_for(lambda: list((profile / "replays").glob("*.ghost")), "a replay")
    (result,) = replay_json("verify", path)
    return result


def test_a_stored_run_is_raced_by_another_player_after_a_restart(start_game, server, tmp_path):
    place = ["--course", "classic:42", "--server", server.address]
    ada = start_game(*place, "--profile", tmp_path / "ada", "--name", "Adelaide")
    ada.wait_for_title("Play")
    title = jump_and_fall(ada)
    height = only_replay(tmp_path / "ada")["height"]
    metres = f"{height // 100}.{height % 100:02} m"
    assert height > 0 and f"{metres}, rank 1 of 1" in title
    ada.wait_to_see(metres, RESULT)
    ada.quit()

    server.stop()
    with closing(sqlite3.connect(server.data / "ghostclimb.db")) as database:
        assert database.execute("SELECT height_px, live FROM runs").fetchall() == [(height, 1)]
    server.start()

    bo = start_game(*place, "--profile", tmp_path / "bo")
    bo.wait_to_see("Adelaide", LADDER)
    bo.press("a")
    bo.wait_to_see(f"Adelaide {metres[:3]}", LADDER)


def test_from_first_launch_to_a_take_over(start_game, home):
    game = start_game()
    game.press("Down", "Return")
    game.wait_for_title("Play")
    jump_and_fall(game)
    time.sleep(0.4)
    game.press("Right", "Right", "Return")
    game.wait_for_title("Leaderboard")
    game.wait_to_see("live", FIRST_ROW)
    game.press("v")
    game.wait_for_title("Replay")
    game.press("space", "Home", *["Right"] * 10, "t")
    game.wait_for_title("Play")
    game.hold("a", until="Results")
    game.quit()

    profile = home / ".local/share/ghostclimb"
    runs = replay_json("verify", *sorted((profile / "replays").iterdir()))
    assert [run["origin"] for run in runs] == ["played", "practice"]
    with closing(sqlite3.connect(profile / "solo/ghostclimb.db")) as database:
        assert database.execute("SELECT height_px FROM runs").fetchall() == [(runs[0]["height"],)]


def test_two_games_race_in_a_room_and_each_shows_the_other(start_game, server, tmp_path):
    names = ["Adelaide", "Bernard"]
    games = [start_game("--server", server.address, "--profile", tmp_path / name, "--name", name)
             for name in names]
    host, guest = games
    for game in games:
        game.wait_to_see("min left", DAILY)
        game.press(*["Down"] * 5, "Return")
        game.wait_for_title("Race friends")
    host.press("Return", *["Down"] * 6, "Return")
    host.wait_for_title("Type a seed")
    host.type("classic:42")
    code = re.match(r"Room: (\w+)", host.wait_for_title("Room"))[1]
    guest.press("Down", "Return")
    guest.wait_for_title("Join a room")
    guest.type(code.lower())
    for game in games:
        game.wait_for_title("2 of 8")
        game.press("Return")
    for game, other in zip(games, reversed(names)):
        game.wait_to_see(other, LADDER)

    jump_in_heat(guest, 1)
    give_up_heat(guest)
    guest.wait_to_see("Adelaide", BADGE)
    give_up_heat(host)
    host.wait_for_title("Bernard 1, Adelaide 0")


def test_a_killed_game_recovers_its_run_and_the_server_gets_it_once(start_game, server, tmp_path):
    profile = tmp_path / "profile"
    arguments = ["--server", server.address, "--profile", profile]
    game = start_game("--course", "classic:7", *arguments)
    game.wait_for_title("Play")
    game.press("space")
    # Each half second of play adds more than 30 bytes.
    wait_for(lambda: sum(path.stat().st_size for path in profile.glob("journal/*.journal")) > 200,
             "two seconds of play")
    game.kill()
    assert not list((profile / "replays").iterdir())

    start_game(*arguments)
    run = only_replay(profile)
    assert run["ticks"] >= 120 and run["height"] > 0
    rows = wait_for(lambda: replay_json("board", "classic:7", "--server", server.address), "a row")
    assert [(row["height"], row["ticks"]) for row in rows] == [(run["height"], run["ticks"])]
    wait_for(lambda: not list((profile / "journal").iterdir()), "the journal to go")
