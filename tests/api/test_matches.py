"""`simulate` and `tournament`, as a program calls them."""

import json
from pathlib import Path

import pytest

from helpers import folder_bytes, rummy_json
from rummy_cli import (
    BotError,
    RummyError,
    parse_move,
    simulate,
    tournament,
)


class Broken:
    def __init__(self, rng):
        pass

    def choose(self, view):
        return parse_move("discard 2c")


def test_a_match_is_the_one_that_the_command_plays():
    report = rummy_json("simulate", "hard", "easy", "--games", 10, "--seed", 5)
    assert simulate(["hard", "easy"], games=10, seed=5).as_json() == report


def test_a_class_that_fails_raises():
    with pytest.raises(BotError, match="illegal move") as failure:
        simulate([Broken, "easy"], games=2, jobs=2)
    assert "round 1" in failure.value.transcript


@pytest.mark.parametrize(
    "options",
    [
        {"games": 0},
        {"seed": -1},
        {"jobs": 0},
        {"rules": "poker"},
        {"seats": ["hard"]},
        {"seats": "hard easy"},
        {"move_timeout": 0},
        {"csv": "a", "checkpoint": "a"},
    ],
)
@pytest.mark.parametrize("play", [simulate, tournament])
def test_bad_arguments(play, options):
    with pytest.raises(RummyError):
        play(**{"seats": ["hard", "easy"], **options})


def test_a_player_of_a_match_has_each_key_of_the_json_as_an_attribute():
    result = simulate(["hard", "normal"], games=10, seed=1)
    for player, report in zip(result.players, result.as_json()["players"], strict=True):
        assert json.loads(json.dumps({key: getattr(player, key) for key in report})) == report


@pytest.mark.parametrize("play", [simulate, tournament])
def test_python_writes_the_files_that_the_command_writes(play):
    seats = ["Ann=hard", "easy", "normal"]
    files = {"csv": "a.csv", "save": Path("a"), "checkpoint": "a.json"}
    play(seats, games=2, seed=5, rules="target=1", recover=True, **files)
    result = play(seats, games=6, rules="target=1", recover=True, **files)
    options = (
        "--games",
        6,
        "--seed",
        5,
        "--target",
        1,
        "--recover",
        "--csv",
        "b.csv",
        "--save",
        "b",
    )
    assert result.as_json() == rummy_json(play.__name__, *seats, *options)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert folder_bytes("a") == folder_bytes("b")


def test_a_tournament_from_python_counts_forfeits_and_logs_their_cause(caplog, home):
    seats = {"Ann": "hard", "Bo": Broken, "Cy": "easy"}
    result = tournament(seats, games=4, seed=1, rules="target=1", recover=True, gauntlet=True)
    assert [each.games for each in result.matches] == [4, 4]
    forfeits = {each.name: (each.player, each.forfeits) for each in result.ratings}
    assert forfeits == {"Ann": (1, 0), "Bo": (2, 4), "Cy": (3, 0)}
    assert caplog.messages[0].startswith("bot Bo forfeits game 1: it returned an illegal move")
    assert not home.exists()
    with pytest.raises(BotError, match="illegal move"):
        tournament(seats, games=2, rules="target=1")
