"""What a bot can build on: `beliefs`, `evaluate`, and advice that can be played."""

import pickle
import random
from itertools import islice

import numpy as np
import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_text, described, random_positions
from rummy_cli import (
    IllegalMoveError,
    UnreadableMoveError,
    advise,
    beliefs,
    evaluate,
    new_game,
    parse_cards,
    parse_transcript,
)
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.bots.expert.search import Search
from rummy_cli.public.view import snapshot


def views_of(seed, step):
    positions = islice(random_positions(seed), 0, 200, step)
    return [snapshot(loop.game.rounds[-1].mover_view()) for loop in positions]


def restocked_view():
    """Seat 1's view after a reshuffle and one draw each, of players who throw what they draw."""
    game = new_game(["human", "human"], seed=1)
    for _ in range(33):
        before = set(game.view().hand)
        game.play("draw")
        (drawn,) = set(game.view().hand) - before
        game.play(f"discard {drawn}")
    return game, game.view(1)


@pytest.mark.parametrize("seed", range(8))
def test_beliefs_fit_all_that_the_view_shows(seed):
    for view in views_of(seed, 17):
        believed = beliefs(view)
        assert list(believed) == [each.seat for each in view.opponents]
        placed = {*view.hand, *view.discards, *(card for meld in view.melds for card in meld)}
        for each in view.opponents:
            chances = believed[each.seat]
            assert len(chances) == 52 and sum(chances.values()) == pytest.approx(each.card_count)
            assert {chances[card] for card in placed} == {0}
            assert all(chances[card] == 1 for card in each.known)
        totals = np.sum([list(chances.values()) for chances in believed.values()], axis=0)
        assert totals.max() == pytest.approx(min(1, totals.max()))


def test_a_reshuffle_gives_a_hand_away():
    game, view = restocked_view()
    held = set(game.view(2).hand)
    assert beliefs(view)[2] == {card: float(card in held) for card in beliefs(view)[2]}


def test_a_pick_up_makes_its_rank_likelier_and_a_discard_less_so():
    moves = ["1: draw; discard 8h", "2: take; discard Kd"]
    game = parse_transcript(deal_text(WINNING_HAND, POOR_HAND, moves=moves))
    eight, king = map(beliefs(game.view())[2].get, parse_cards("8c Ks"))
    even = 9 / 39  # Its hidden cards, of all that are unseen.
    assert eight > 1.25 * even and 0 < king < 0.75 * even


def test_a_batch_gives_each_view_the_chance_of_its_best_play():
    views = [view for seed in range(8) for view in views_of(seed, 13)]
    random.Random(1).shuffle(views)
    assert len({len(view.opponents) for view in views}) > 1
    alone = [Search(view, among_equals(len(view.opponents) + 1), 0).ranked()[0] for view in views]
    assert evaluate(iter(views)) == [play.chance for play in alone]
    assert evaluate([]) == []


def test_a_way_out_that_wins_the_game_is_certain():
    taking = described(WINNING_HAND, "6s", scores=[99, 0])
    assert evaluate([taking, described(WINNING_HAND, "Kc", drew="8h", scores=[99, 0])]) == [1, 1]


def test_only_a_mover_can_be_evaluated():
    game = new_game(["human", "human"], seed=1)
    with pytest.raises(IllegalMoveError, match="not seat 2's turn"):
        evaluate([game.view(1), game.view(2)])


@pytest.mark.parametrize("seed", range(6))
def test_any_advice_can_be_played_as_text_or_move_by_move(seed):
    for view in views_of(seed, 29):
        sample = view.sample(random.Random(1))
        for advice in pickle.loads(pickle.dumps(advise(view))):
            as_text, as_moves, one_by_one = sample.copy(), sample.copy(), sample.copy()
            as_text.play(advice.play)
            as_moves.play(advice.moves)
            for move in advice.moves:
                assert move in one_by_one.view().legal_moves()
                one_by_one.play(move)
            assert as_text.view().as_json() == one_by_one.view().as_json()
            assert as_text.view().as_json() == as_moves.view().as_json()


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("draw; meld 7c 7h 7s; discard Kd", IllegalMoveError),
        ("draw; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h; draw", IllegalMoveError),
        ("draw; juggle", UnreadableMoveError),
        (" ; ", UnreadableMoveError),
    ],
)
def test_a_refused_move_undoes_the_whole_chain(text, error):
    game = parse_transcript(deal_text(WINNING_HAND, POOR_HAND))
    before = game.transcript()
    with pytest.raises(error):
        game.play(text)
    assert (game.transcript(), game.totals) == (before, (0, 0))
    game.play("draw; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h;")
    assert game.totals == (128, 0)


def test_a_game_or_an_advice_in_the_wrong_place_is_named():
    game = new_game(["human", "human"], seed=1)
    for call in (advise, beliefs, lambda given: evaluate([given])):
        with pytest.raises(TypeError, match=r"such as game.view\(\), not a Game"):
            call(game)
    with pytest.raises(TypeError, match="an advice's `play`, not Advice"):
        game.play(advise(game.view())[0])
