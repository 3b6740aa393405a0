"""The public `Game`: playing out and copying, as a bot that searches does them."""

import copy
import pickle
import pydoc
from functools import partial
from random import Random

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_text,
    facts,
)
from rummy_cli import (
    BotError,
    Game,
    IllegalMoveError,
    Move,
    Rules,
    SetupError,
    UnreadableMoveError,
    View,
    load_transcript,
    new_bot,
    new_game,
    parse_transcript,
    simulate,
)

COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


class Picker:
    def __init__(self, rng, index=0):
        self.index = index

    def choose(self, view):
        return view.legal_moves()[self.index]


def finished(game):
    while game.winner is None:
        game.step()
    return game.transcript()


def test_a_sample_has_no_bots_no_record_and_knows_its_round():
    game = new_game(["hard", "easy"], rules="deals=2", seed=3)
    game.play_out(["hard", "easy"])
    sample = game.view().sample(Random(1))
    with pytest.raises(IllegalMoveError, match="has no bot"):
        sample.step()
    with pytest.raises(SetupError, match="no record of its deal"):
        sample.transcript()
    result = sample.play_out(["hard", new_bot("expert@5", Random(1))])
    assert sum(sample.totals) == sum(game.totals) + result.points and sample.winner is not None
    with pytest.raises(IllegalMoveError, match="game is over"):
        sample.play_out(["hard", "hard"])


def test_a_play_out_is_the_round_that_those_bots_would_have_played():
    game = new_game(["human", "human"], seed=4)
    result = game.play_out(["hard", new_bot("normal", Random())])
    played = parse_transcript(finished(new_game(["hard", "normal"], seed=4)))
    assert game.rounds == (result,) == played.rounds[:1]


@pytest.mark.parametrize(
    ("seats", "error", "cause"),
    [
        (["hard"], SetupError, "list of 2 seats"),
        (["hard", "human"], SetupError, "'human' is not a bot"),
        (["hard", 7], SetupError, "not 7"),
        ([Picker(None, 99), "hard"], BotError, "IndexError"),
    ],
)
def test_a_play_out_names_a_bad_seat(seats, error, cause):
    with pytest.raises(error, match=cause):
        new_game(["hard"] * 2).play_out(seats)


@pytest.mark.parametrize("copier", [*COPIERS, Game.copy])
def test_a_copy_of_a_game_is_independent_and_goes_the_same_way(copier):
    game = new_game(["easy", "expert@5", partial(Picker, index=0)], rules="target=40", seed=2)
    for _ in range(31):
        game.step()
    before, twin = (game.transcript(), facts(game.view())), copier(game)
    ending = finished(twin)
    assert (game.transcript(), facts(game.view())) == before
    assert finished(game) == ending == copier(game).transcript()


@pytest.mark.parametrize("copier", COPIERS)
def test_views_moves_rules_and_samples_survive_copying(copier):
    view = load_transcript(CASES / "legal/reshuffle-keeps-top-discard.rummy").view(2)
    assert facts(copier(view)) == facts(view)
    assert (copier(view.history), copier(view.rules)) == (view.history, view.rules)
    sample = view.sample(Random(1))
    assert copier(sample).play_out(["hard"] * 6) == sample.play_out(["hard"] * 6)


def test_rules_and_seats_may_be_objects():
    rules = new_game(["hard"] * 2, rules="club target=9").view().rules
    assert new_game(["hard"] * 2, rules=rules).view().rules == rules
    result = simulate([partial(Picker, index=0), lambda rng: Picker(rng)], games=2, rules=Rules(1))
    assert [each.name.rpartition(":")[2] for each in result.players] == ["Picker", "<lambda>"]


def test_nothing_gets_in_that_could_not_be_read_back():
    assert "seed: 1\n" in new_game(["hard"] * 2, seed=True).transcript()
    with pytest.raises(SetupError, match="whole number"):
        new_game(["hard"] * 2, seed=1.5)
    for fields in [(4, 1, 2), (9,), (2, 1 << 14), (3, 1, -1)]:
        with pytest.raises(UnreadableMoveError):
            Move(*fields)


def test_help_and_repr_are_useful():
    game = parse_transcript(deal_text(WINNING_HAND, POOR_HAND))
    assert repr(game) == "<Game, round 1: North 0, East 0>"
    assert repr(game.view()) == "<View of seat 1 in round 1: 2s 3s 4s 5s 7c 7h 7s Qd Qh Qs>"
    assert "The top discard is last" in pydoc.render_doc(View)
    assert "lay-off's meld" in pydoc.render_doc(Move)
