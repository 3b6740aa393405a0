"""Invariants of whole games under random rules."""

import gc
import random
from itertools import islice
from types import ModuleType

import pytest

from helpers import facts, loop_for, random_positions, with_hidden_cards_shuffled
from rummy_cli import Game, IllegalMoveError, Move
from rummy_cli.engine.bitset import DECK, card_at, count_cards, lowest_card, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Deal, Round
from rummy_cli.engine.stock import Stock
from rummy_cli.seating.bot_factory import parse_seat, seeded_bot
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text


def everything(current):
    views = [facts(current.views[seat]) for seat in range(len(current.hands()))]
    return views, repr(current.stock.orders), current.stock.unordered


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


@pytest.mark.parametrize("seed", range(6))
def test_hidden_cards_change_neither_a_view_nor_a_choice(seed):
    rng = random.Random(seed)
    for loop in islice(random_positions(seed), 0, 90, 9):
        current = loop.game.rounds[-1]
        twin = with_hidden_cards_shuffled(current, rng)
        views = [each.mover_view() for each in (current, twin)]
        assert facts(views[0]) == facts(views[1])
        for kind in ("easy", "normal", "hard", "expert@40"):
            first, second = (seeded_bot(parse_seat(kind), seed, 0).choose(view) for view in views)
            assert first == second


def test_no_path_leads_from_a_view_to_the_round():
    loop = loop_for(["hard", "hard"], seed=987654321)
    for _ in range(12):
        loop.step()
    current = loop.game.rounds[0]
    view = Game(loop).view(1)
    before = facts(view)
    reached, todo = {}, [view]
    while todo:
        thing = todo.pop()
        if id(thing) not in reached and not isinstance(thing, type | ModuleType):
            reached[id(thing)] = thing
            todo += gc.get_referents(thing)
    assert not any(
        isinstance(thing, Round | GameState | Deal | Rng | Stock | bytearray)
        for thing in reached.values()
    )
    assert {current.hands()[1], 987654321}.isdisjoint(x for x in reached.values() if type(x) is int)
    loop.run()
    assert facts(view) == before


def test_the_shuffle_is_even():
    tops = [card_at(Rng(seed).shuffled(DECK)[0]) for seed in range(5200)]
    chi_squared = sum((tops.count(card) - 100) ** 2 / 100 for card in single_cards(DECK))
    assert 25 < chi_squared < 90  # 51 degrees of freedom.
