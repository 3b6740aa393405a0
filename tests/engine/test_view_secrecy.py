"""A view gives away no hidden card, in what it says or in the objects that it holds."""

import gc
import random
from itertools import islice
from types import ModuleType

import pytest

from helpers import facts, loop_for, random_positions, with_hidden_cards_shuffled
from rummy_cli import Game
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Deal, Round
from rummy_cli.engine.stock import Stock
from rummy_cli.seating.bot_factory import parse_seat, seeded_bot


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
