import copy
import json
import pickle

import pytest

from helpers import CASES, rummy_json
from rummy_cli import (
    BotError,
    IllegalMoveError,
    RummyError,
    load_transcript,
    new_game,
    parse_move,
    simulate,
)


class Anything:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return self.rng.choice(view.legal_moves())


class Broken(Anything):
    def choose(self, view):
        return parse_move("discard 2c")


def test_a_game_steps_to_its_end():
    game = new_game([Anything, "normal", "easy"], rules="target=30", seed=1)
    while game.winner is None:
        legal = game.view().legal_moves()
        assert game.step() in legal
    assert game.totals[game.winner - 1] >= 30 and game.rounds[-1].winner == game.winner
    with pytest.raises(IllegalMoveError, match="over"):
        game.step()


def test_a_person_s_seat_waits_for_play():
    game = new_game(["human", "hard"], seed=1)
    with pytest.raises(IllegalMoveError, match="seat 1 has no bot"):
        game.step()
    game.play("take")
    view = game.view()
    assert (len(view.hand), view.opponents[0].card_count, view.has_drawn) == (11, 10, True)
    assert copy.deepcopy(view).hand == view.hand
    assert pickle.loads(pickle.dumps(view.legal_moves())) == view.legal_moves()


def test_a_transcript_gives_its_decisions_and_plays_on():
    game = load_transcript(CASES / "typed/clean.rummy")
    assert (game.names, game.totals, game.rounds) == (
        ("North", "East"),
        (0, 60),
        ((2, 60, "rummy"),),
    )
    assert [move in view.legal_moves() for view, move in game.decisions()] == [True] * 11
    assert "stock: 9d 6c\n" in game.transcript()
    game.play("draw")
    assert "round 2" in game.transcript()


def test_a_match_is_the_one_that_the_command_plays():
    report = rummy_json("simulate", "hard", "easy", "--games", 10, "--seed", 5)
    assert simulate(["hard", "easy"], games=10, seed=5).as_json() == report


def test_a_class_that_fails_raises():
    with pytest.raises(BotError, match="illegal move") as failure:
        simulate([Broken, "easy"], games=2, jobs=2)
    assert "round 1" in failure.value.transcript


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"seed": -1}, {"jobs": 0}, {"rules": "poker"}, {"seats": ["hard"]}]
)
def test_bad_arguments(options):
    with pytest.raises(RummyError):
        simulate(**{"seats": ["hard", "easy"], **options})


def test_a_player_of_a_match_has_each_key_of_the_json_as_an_attribute():
    result = simulate(["hard", "normal"], games=10, seed=1)
    for player, report in zip(result.players, result.as_json()["players"], strict=True):
        assert json.loads(json.dumps({key: getattr(player, key) for key in report})) == report
