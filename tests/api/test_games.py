"""The public functions that make a game, as a program calls them."""

import copy
import pickle

import pytest

from helpers import CASES
from rummy_cli import (
    IllegalMoveError,
    load_transcript,
    new_game,
)


class Anything:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return self.rng.choice(view.legal_moves())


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
