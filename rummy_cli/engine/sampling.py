"""Dealing the cards that a seat cannot see, in a way that fits all that it has seen."""

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, has_several
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.hidden_cards import HiddenCards, hidden_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Round
from rummy_cli.engine.stock import Stock
from rummy_cli.engine.view import View


def sampled_round(view: View, rng: Rng) -> Round:
    """A round that looks the same from the view's seat. Every deal that fits is equally likely."""
    if view.table.ending is not None:
        raise SetupError("the round is over, so there is nothing left to sample")
    groups = hidden_cards(view)
    while True:
        sample = _round_with_hands(view, _dealt_hands(view, groups, rng))
        if _mover_can_go_on(sample.mover_view()):
            return sample


def _round_with_hands(view: View, hands: list[Cards]) -> Round:
    """The view's round, supposing these hands. The other cards are in the stock, in no order."""
    table = view.table.copy()
    views: list[View] = []
    stock = DECK ^ table.face_up
    for hand in hands:
        seat: i64 = len(views)
        views.append(View(table, seat, hand, view.drawn if seat == view.seat_index else 0))
        stock ^= hand
    return Round(views, Stock([bytearray()], stock), None)


def _dealt_hands(view: View, groups: list[HiddenCards], rng: Rng) -> list[Cards]:
    hands = [hand.known for hand in view.table.hands]
    hands[view.seat_index] = view.hand_bits
    for group in groups:
        left = group.cards
        for seat in range(view.table.start.players):
            if seat != view.seat_index:
                before = left
                for _ in range(group.held[seat]):
                    left ^= rng.pick(left)
                hands[seat] |= before ^ left
    return hands


def _mover_can_go_on(mover: View) -> bool:
    """A mover who is committed to going rummy has shown that its hand can."""
    if not mover.table.must_go_rummy() or not has_several(mover.hand_bits):
        return True
    return cards_to_go_out(mover) != 0
