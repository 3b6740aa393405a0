"""What a seat believes about the cards that it cannot see."""

import pytest

from helpers import bits, position
from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, WANTS
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.engine.bitset import DECK


def beliefs_of(view):
    return among_equals(view.table.start.players).beliefs(view)


def test_a_take_suggests_the_cards_that_would_meld_with_it():
    hands = ("Kd Kh 2c 4d 6h 8s 10c 3h 5s 9d", "Ac 3c 5c 7d 9c Ad 2d 4s Qs 8h")
    current = position(*hands, upcard="Ks", stock="", moves=["1: take Ks; discard 10c"])
    (north,) = beliefs_of(current.mover_view()).opponents
    assert north.expected(HOLDS, bits("Kc Kd Kh")) > 1.45 * CERTAIN  # By chance alone, 0.7.
    assert north.chance(WANTS, bits("Kc")) > 2 * north.chance(WANTS, bits("9c"))
    assert (north.chance(HOLDS, bits("Ks")), north.chance(HOLDS, bits("Ac"))) == (CERTAIN, 0)
    # Each card is estimated on its own, so the sum is near the hand's size and not exactly it.
    assert north.expected(HOLDS, DECK) / CERTAIN == pytest.approx(10, abs=0.25)
