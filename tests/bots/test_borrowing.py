"""A bot that borrows one kind of decision from another."""

import pytest

from helpers import POOR_HAND, play, position, turn_of
from rummy_cli.bots.borrowing import Borrower
from rummy_cli.bots.levels import Hard, Normal
from rummy_cli.engine.moves import discard_of

HAND = "2s 3s 4s 7c 7d 9s Qd Kh 5d 10c"


def turn(own, lender, borrowed):
    current = position(HAND, POOR_HAND)
    return turn_of(Borrower(own, lender, borrowed), current)


@pytest.mark.parametrize(
    ("own", "lender", "borrowed", "lays"),
    [
        (Normal, Hard, "lay", False),
        (Normal, Hard, "draw", True),
        (Normal, Hard, "discard", True),
        (Hard, Normal, "lay", True),
        (Hard, Normal, "discard", False),
    ],
)
def test_only_the_one_who_decides_the_laying_holds_or_lays(own, lender, borrowed, lays):
    assert ("meld 2s 3s 4s" in turn(own(), lender, borrowed)) == lays


def test_a_borrowed_discard_follows_the_bot_s_own_lays():
    class Thrower:
        def choose(self, view):
            return discard_of(view.hand_bits & -view.hand_bits)

    assert turn(Normal(), Thrower, "discard") == "draw; meld 2s 3s 4s; discard 7c"


def test_a_discard_that_may_not_be_made_yet_is_not_borrowed():
    current = position("2s 3s 4s 7c 7h 7s Qd Qh Qs 5s", POOR_HAND)
    play(current, "take")

    class Holder:
        def choose(self, view):
            return view.legal_moves()[-1]

    moves = turn_of(Borrower(Holder(), Normal, "discard"), current)
    assert moves.startswith("discard") and "Kc" not in moves
