"""Invariants of whole games under random rules."""

import gc
import random
from itertools import islice
from types import ModuleType

import pytest

from helpers import host_for, random_positions, with_hidden_cards_shuffled
from rummy_cli import IllegalMoveError, Move
from rummy_cli.bots.seats import make_bot, parse_seat
from rummy_cli.engine import cards
from rummy_cli.engine.chance import Stream
from rummy_cli.engine.game import Game
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE
from rummy_cli.engine.round import Deal, Round
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

VIEW_FACTS = "seat rules hand score has_drawn melds discards stock_count opponents history"


def facts(view):
    return [view.legal_moves(), *(getattr(view, name) for name in VIEW_FACTS.split())]


def everything(current):
    views = [facts(current.view(seat)) for seat in range(len(current.hands))]
    return views, repr(current.stocks), current.unordered


def stock_of(current):
    stock = current.stocks[-1]
    return stock[len(stock) - current.table.stock_count :]


@pytest.mark.parametrize("seed", range(30))
def test_cards_are_conserved_a_move_exists_and_the_game_ends_and_reads_back(seed):
    for host in random_positions(seed):
        current = host.game.rounds[-1]
        table = current.table
        places = [*current.hands, *table.melds, *table.discards(), *stock_of(current)]
        assert sum(places) == cards.DECK and sum(map(cards.count, places)) == 52
        assert current.view(table.turn).legal_moves()
        assert all(
            not known & ~hand for known, hand in zip(table.known, current.hands, strict=True)
        )
    again = read_text(game_text(host.game)).game
    assert game_text(again) == game_text(host.game)
    assert (again.winner, again.totals) == (host.game.winner, host.game.totals)


@pytest.mark.parametrize("seed", range(12))
def test_wholly_random_play_ends(seed):
    rng, host = random.Random(seed), host_for(["human"] * (2 + seed % 5), "club ace=high", seed)
    host.deal()
    current = host.game.rounds[0]
    while current.outcome is None:
        host.play(rng.choice(current.view(current.table.turn).legal_moves()))
    assert game_text(read_text(game_text(host.game)).game) == game_text(host.game)


def conceivable_moves(table, hand):
    yield from (Move(DRAW), Move(TAKE))
    yield from (Move(DISCARD, card) for card in cards.each(cards.DECK))
    part = hand
    while part:
        yield Move(MELD, part)
        yield from (Move(LAYOFF, part, number) for number in range(1, len(table.melds) + 2))
        part = (part - 1) & hand


def is_accepted(table, hand, move):
    try:
        return bool(judge(table, hand, move))
    except IllegalMoveError:
        return False


@pytest.mark.parametrize("seed", range(12))
def test_legal_moves_are_exactly_those_accepted(seed):
    for host in islice(random_positions(seed), 1, 240, 11):
        current = host.game.rounds[-1]
        table, hand = current.table, current.hands[current.table.turn]
        legal = current.view(table.turn).legal_moves()
        assert len(legal) == len(set(legal))
        accepted = {
            move for move in conceivable_moves(table, hand) if is_accepted(table, hand, move)
        }
        assert set(legal) == accepted


@pytest.mark.parametrize("seed", range(8))
def test_a_refused_move_changes_nothing(seed):
    rng = random.Random(seed)
    for host in islice(random_positions(seed), 0, 150, 5):
        current = host.game.rounds[-1]
        before, hand = everything(current), current.hands[current.table.turn]
        moves = [
            Move(DRAW, cards.first(hand)),
            *islice(conceivable_moves(current.table, hand), 200),
        ]
        for move in [moves[0], *rng.sample(moves[1:], 20)]:
            if move not in before[0][current.table.turn][0]:
                with pytest.raises(IllegalMoveError):
                    host.game.play(move)
        assert everything(current) == before


@pytest.mark.parametrize("seed", range(6))
def test_hidden_cards_change_neither_a_view_nor_a_choice(seed):
    rng = random.Random(seed)
    for host in islice(random_positions(seed), 0, 90, 9):
        current = host.game.rounds[-1]
        twin = with_hidden_cards_shuffled(current, rng)
        views = [each.view(current.table.turn) for each in (current, twin)]
        assert facts(views[0]) == facts(views[1])
        for kind in ("easy", "normal", "hard", "expert@40"):
            first, second = (make_bot(parse_seat(kind), seed, 0).choose(view) for view in views)
            assert first == second


def test_no_path_leads_from_a_view_to_the_round():
    host = host_for(["hard", "hard"], seed=987654321)
    for _ in range(12):
        host.step()
    current = host.game.rounds[0]
    view = current.view(0)
    before = facts(view)
    reached, todo = {}, [view]
    while todo:
        thing = todo.pop()
        if id(thing) not in reached and not isinstance(thing, type | ModuleType):
            reached[id(thing)] = thing
            todo += gc.get_referents(thing)
    assert not any(
        isinstance(thing, Round | Game | Deal | Stream | list) for thing in reached.values()
    )
    assert {current.hands[1], 987654321}.isdisjoint(x for x in reached.values() if type(x) is int)
    host.run()
    assert facts(view) == before


def test_the_shuffle_is_even():
    tops = [Stream(seed).shuffled(cards.DECK)[0] for seed in range(5200)]
    chi_squared = sum((tops.count(card) - 100) ** 2 / 100 for card in cards.each(cards.DECK))
    assert 25 < chi_squared < 90  # 51 degrees of freedom.
