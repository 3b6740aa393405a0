"""What stays true throughout whole games under random rules."""

import random
from itertools import islice

import pytest

from helpers import facts, loop_for, random_positions
from rummy_cli import IllegalMoveError, Move
from rummy_cli.engine.bitset import DECK, count_cards, lowest_card, single_cards
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text


def everything(current):
    views = [facts(current.views[seat]) for seat in range(len(current.hands()))]
    return views, repr(current.stock.orders), current.stock.unordered


def conceivable_moves(table, hand):
    yield from (Move(DRAW), Move(TAKE))
    yield from (Move(DISCARD, card) for card in single_cards(DECK))
    part = hand
    while part:
        yield Move(MELD, part)
        yield from (Move(LAYOFF, part, number) for number in range(1, len(table.melds) + 2))
        part = (part - 1) & hand


def is_accepted(view, move):
    try:
        return bool(judge(view, move))
    except IllegalMoveError:
        return False


@pytest.mark.parametrize("seed", range(30))
def test_cards_are_conserved_a_move_exists_and_the_game_ends_and_reads_back(seed):
    for loop in random_positions(seed):
        current = loop.game.rounds[-1]
        table = current.table
        places = [
            *current.hands(),
            *table.melds,
            *table.discards(),
            *current.stock.remaining_order(),
        ]
        assert sum(places) == DECK and sum(map(count_cards, places)) == 52
        assert current.mover_view().legal_moves()
        assert all(
            not known & ~hand
            for known, hand in zip(
                [hand.known for hand in table.hands], current.hands(), strict=True
            )
        )
    again = read_text(game_text(loop.game)).game
    assert game_text(again) == game_text(loop.game)
    assert (again.winner, again.totals) == (loop.game.winner, loop.game.totals)


@pytest.mark.parametrize("seed", range(12))
def test_wholly_random_play_ends(seed):
    rng, loop = random.Random(seed), loop_for(["human"] * (2 + seed % 5), "club ace=high", seed)
    loop.deal()
    current = loop.game.rounds[0]
    while current.outcome is None:
        loop.play(rng.choice(current.mover_view().legal_moves()))
    assert game_text(read_text(game_text(loop.game)).game) == game_text(loop.game)


@pytest.mark.parametrize("seed", range(12))
def test_legal_moves_are_exactly_those_accepted(seed):
    for loop in islice(random_positions(seed), 1, 240, 11):
        current = loop.game.rounds[-1]
        table, hand = current.table, current.hands()[current.table.turn]
        legal = current.mover_view().legal_moves()
        assert len(legal) == len(set(legal))
        accepted = {
            move
            for move in conceivable_moves(table, hand)
            if is_accepted(current.mover_view(), move)
        }
        assert set(legal) == accepted


@pytest.mark.parametrize("seed", range(8))
def test_a_refused_move_changes_nothing(seed):
    rng = random.Random(seed)
    for loop in islice(random_positions(seed), 0, 150, 5):
        current = loop.game.rounds[-1]
        before, hand = everything(current), current.hands()[current.table.turn]
        moves = [
            Move(DRAW, lowest_card(hand)),
            *islice(conceivable_moves(current.table, hand), 200),
        ]
        for move in [moves[0], *rng.sample(moves[1:], 20)]:
            if move not in before[0][current.table.turn][0]:
                with pytest.raises(IllegalMoveError):
                    loop.game.play(move)
        assert everything(current) == before
