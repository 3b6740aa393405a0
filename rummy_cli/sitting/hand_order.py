"""The order in which each person keeps their cards, and the tag that restores it on resuming."""

import contextlib

from rummy_cli.engine.bitset import (
    ACES,
    Cards,
    card_name,
    in_meld_order,
    previous_in_suit,
    single_cards,
    sorted_by_rank,
)
from rummy_cli.engine.game import GameState
from rummy_cli.engine.meld_solver import melds_of
from rummy_cli.engine.melds import ace_mode, melds_in
from rummy_cli.engine.moves import DISCARD, Move
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import read_cards
from rummy_cli.support.errors import UnreadableMoveError

SORTS = ("melds", "suit", "rank")


class HandOrder:
    """The order of one person's cards.

    A new card joins on the right, and takes its place when the turn ends. Sorted by suit or by
    rank, it does so at once. In a hand that the person has arranged, it stays where it joined.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sort = "melds"
        self._keeps_sorted = True  # Until the person moves a card.
        self._order: list[Cards] = []  # Laid cards stay in it, so that undo puts them back.

    def arranged(self, hand: Cards) -> list[Cards]:
        """Return the hand's cards in this order, giving a place to any that are new."""
        if new := hand & ~sum(self._order):
            if (self._keeps_sorted and self._sort != "melds") or not self._order:
                self.sort(hand, self._sort)
            else:
                self._order += single_cards(new)
        return [card for card in self._order if card & hand]

    def sort(self, hand: Cards, way: str) -> None:
        """Sort the hand in one of the `SORTS`, and keep it sorted from now on."""
        self._sort, self._keeps_sorted = way, True
        self._order = sorted_hand(hand, self._rules, way)

    def move(self, hand: Cards, card: Cards, place: int) -> None:
        """Put a card at a place in the hand, counted from 0."""
        self._order = [other for other in self.arranged(hand) if other != card]
        self._order.insert(place, card)
        self._keeps_sorted = False

    def end_turn(self, hand: Cards) -> None:
        """Forget the places of cards that have left the hand, and sort in the one that was kept."""
        if self._keeps_sorted:
            self.sort(hand, self._sort)
        self._order = [card for card in self._order if card & hand]

    def clear(self) -> None:
        """Forget the places of all cards, for a new deal. The way of sorting stays."""
        self._order, self._keeps_sorted = [], True

    def as_text(self) -> str:
        """Return the order as text for a tag, as in `suit sorted 2c 5c 9h`.

        The second word is `sorted` if new cards are sorted in, or else `arranged`.
        """
        joining = "sorted" if self._keeps_sorted else "arranged"
        return " ".join([self._sort, joining, *map(card_name, self._order)])

    def restore(self, text: str) -> None:
        """Take the order that `as_text` wrote. Any other text changes nothing."""
        way, joining, cards = [*text.split(maxsplit=2), "", "", ""][:3]
        with contextlib.suppress(UnreadableMoveError):
            if way in SORTS:
                self._order = read_cards(cards)
                self._sort, self._keeps_sorted = way, joining == "sorted"


class HandOrders:
    """Every seat's `HandOrder`, kept in the game's tags so that a resumed game has it too.

    A tag is written only when a person arranges their cards, as `ROUND MOVES ORDER`: the order as
    it stood after that many moves of that round. The moves since then give the rest.
    """

    def __init__(self, game: GameState) -> None:
        self._game = game
        self._orders = [HandOrder(game.rules) for _ in game.players]
        for seat in game.human_seats() if game.rounds else ():
            self._restore(seat)

    def of(self, seat: int) -> HandOrder:
        return self._orders[seat]

    def follow(self, move: Move, view: View) -> None:
        """Update a seat's order after its move: a discard ends the turn.

        Until then, cards that were laid keep their places, in case of an undo.
        """
        if move.kind == DISCARD:
            self._orders[view.seat_index].end_turn(view.hand_bits)

    def clear(self) -> None:
        """Forget the places of all cards, for a new deal. Each seat keeps its way of sorting."""
        for order in self._orders:
            order.clear()

    def store(self, seat: int) -> None:
        """Write the seat's present order into the game's tags."""
        rounds = self._game.rounds
        place = f"{len(rounds)} {len(rounds[-1].table.moves)}"
        self._game.tags[_tag_name(seat)] = f"{place} {self._orders[seat].as_text()}"

    def store_again(self) -> None:
        """Rewrite the tags after moves are taken back, since they may count those moves."""
        for seat in range(len(self._orders)):
            if _tag_name(seat) in self._game.tags:
                self.store(seat)

    def _restore(self, seat: int) -> None:
        """Rebuild the seat's order from its tag and the moves of the last round."""
        played, order = self._game.rounds[-1], self._orders[seat]
        tag = self._game.tags.get(_tag_name(seat), "")
        round_number, moves_before, text = [*tag.split(maxsplit=2), "", "", ""][:3]
        is_this_round = round_number == str(len(self._game.rounds))
        if not is_this_round:  # Only the way of sorting outlasts a round.
            order.restore(text)
            order.clear()
        events = played.table.events()
        for count, position in enumerate(played.positions()):
            if count and events[count - 1].seat == seat:
                self.follow(events[count - 1].move, position.views[seat])
            if is_this_round and moves_before == str(count):
                order.restore(text)
            order.arranged(position.views[seat].hand_bits)


def _tag_name(seat: int) -> str:
    return f"order-{seat + 1}"


def sorted_hand(hand: Cards, rules: Rules, way: str = "melds") -> list[Cards]:
    """Return the cards in one of the `SORTS`. An ace that is high in a run follows its king."""
    if way == "melds":
        melds = melds_of(hand, rules)
        melded = [card for meld in melds for card in in_meld_order(meld)]
        return melded + sorted_by_rank(hand - sum(melds))
    cards = single_cards(hand) if way == "suit" else sorted_by_rank(hand)
    for ace in single_cards(hand & ACES):
        king = previous_in_suit(ace)
        if any(meld & ace and meld & king for meld in melds_in(hand, ace_mode(rules))):
            cards.remove(ace)
            cards.insert(cards.index(king) + 1, ace)
    return cards
