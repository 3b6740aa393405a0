"""What the public moves prove about the cards that nobody has shown."""

from typing import Final

from rummy_cli.engine.bitset import DECK, Cards, card_names, count_cards, count_points, single_cards
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.table import dealt_table
from rummy_cli.engine.view import View
from rummy_cli.support.errors import IllegalMoveError
from rummy_cli.support.wording import counted


class HiddenCards:
    """A group of unseen cards that were last in the same stock, and who must hold how many."""

    def __init__(self, cards: Cards, held: list[int]) -> None:
        self.cards = cards
        self.held: Final = held  # For each seat, how many of these cards are in its hand.


def hidden_cards(view: View) -> list[HiddenCards]:
    """Group a view's unseen cards by the last stock that they were in, the deal counting as one.

    Everyone sees which discards go into a new stock, and who then draws. So after a restock it is
    known how many cards of each group a seat holds, and only the last group can be in the stock.
    """
    table = view.table
    hidden_counts = [int(hand.size - count_cards(hand.known)) for hand in table.hands]
    dealt = HiddenCards(view.unseen(), hidden_counts)
    later = _restocked_cards(view) if table.restocks else []
    for group in later:
        dealt.cards &= ~group.cards
        for seat in range(table.start.players):
            dealt.held[seat] -= group.held[seat]
    return [dealt, *later]


def _restocked_cards(view: View) -> list[HiddenCards]:
    """Return the group of unseen cards of each restock, found by replaying the round."""
    table = view.table
    groups: list[HiddenCards] = []
    replayed = dealt_table(table.start)
    for seat, move in table.events():
        if move.kind != TAKE:
            shown = move.bits & ~replayed.known
            for group in groups:
                group.held[seat] -= count_cards(shown & group.cards)
        caused_restock = replayed.apply(move)
        if caused_restock:
            restocked = sum(replayed.restocks[-1].cards)
            for group in groups:
                group.cards &= ~restocked
            groups.append(HiddenCards(restocked, [0] * table.start.players))
        if move.kind == DRAW and groups:
            groups[-1].held[seat] += 1
    for group in groups:
        group.cards &= view.unseen()
    return groups


def check_could_hold(views: list[View], seat: int, cards: Cards, stacked: Cards) -> None:
    """Raise IllegalMoveError if the unknown hand in `seat` cannot have these `cards`.

    `views` has every seat's view, and `stacked` are the cards known to be in the stock.
    """
    table, own = views[seat].table, views[seat].hand_bits
    for other in views:
        if other.seat_index != seat and cards & other.hand_bits:
            held = card_names(cards & other.hand_bits)
            raise IllegalMoveError(
                f"player {seat + 1} cannot hold {held}: player {other.seat} does"
            )
    for elsewhere, place in (
        (table.melded, "on the table"),
        (table.face_up, "in the pile"),
        (stacked, "in the stock"),
    ):
        if cards & elsewhere:
            names = card_names(cards & elsewhere)
            raise IllegalMoveError(f"player {seat + 1} cannot hold {names}: already {place}")
    if count_cards(own | cards) > table.hands[seat].size:
        besides = f", {card_names(own)} among them" if own else ""
        size = counted(table.hands[seat].size, "card")
        raise IllegalMoveError(f"player {seat + 1} holds only {size}{besides}")
    for group in hidden_cards(View(table, seat, 0)):
        if count_cards((own | cards) & group.cards) > group.held[seat]:
            names = card_names(cards & group.cards & ~own)
            raise IllegalMoveError(
                f"player {seat + 1} cannot hold {names}, given what was restocked and drawn since"
            )


def check_points_left(views: list[View], seat: int, points: int) -> None:
    """Raise IllegalMoveError if the unknown hand in `seat` cannot be worth `points`.

    Only the least and the most that its unseen cards could come to are checked.
    """
    table, own = views[seat].table, views[seat].hand_bits
    ace_points = table.openings.ace_points
    missing = table.hands[seat].size - count_cards(own)
    unseen = DECK & ~table.face_up
    for view in views:
        unseen &= ~view.hand_bits
    values = sorted([int(count_points(card, ace_points)) for card in single_cards(unseen)])
    least = count_points(own, ace_points) + sum(values[:missing])
    most = count_points(own, ace_points) + sum(values[len(values) - missing :])
    if not least <= points <= most:
        size = counted(table.hands[seat].size, "card")
        raise IllegalMoveError(
            f"player {seat + 1}'s {size} must come to between {least} and {most} points"
        )
