"""The rules of strategy.md as a bot."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from random import Random

from rummy_cli import Card, Move, View, best_melds, new_bot

DECK = frozenset(Card(rank, suit) for rank in range(1, 14) for suit in "cdhs")


@dataclass
class CardPlayer:
    """A bot that follows the rules of the page. Each field is a number in one of them."""

    rng: Random
    lay_at_cards: int = 3  # Lay when an opponent has this many cards or fewer.
    lay_from_turn: int = 5  # From this turn on, lay if that would save the game.
    out_points: int = 3  # What an out is worth, when choosing a discard.
    feed_points: int = 3  # What it costs to throw a partner of a card that the next player took.

    def __post_init__(self) -> None:
        # Two levels do the chores: Hard spots a discard that melds, and Normal lays a hand down.
        self.hard, self.normal = new_bot("hard", self.rng), new_bot("normal", self.rng)

    def choose(self, view: View) -> Move:
        """Take only what melds (rule 3), then lay if it is time to, and discard."""
        if not view.has_drawn:
            return self.hard.choose(view)
        left = self.left_after_laying(view)
        has_begun = view.history[-1][1].verb in ("meld", "layoff")
        if len(left) <= 1 or (left != view.hand and (has_begun or self.lays(view, left))):
            return self.normal.choose(view)
        return self.discard(view, best_melds(left, view.rules).deadwood)

    def left_after_laying(self, view: View) -> tuple[Card, ...]:
        """Return the cards that laying everything would leave, tried on a copy of the table."""
        game = view.sample(self.rng)
        while (move := self.normal.choose(view)).verb != "discard":
            if len(move.cards) == len(view.hand):
                return ()
            game.play(move)
            view = game.view()
        return view.hand

    def lays(self, view: View, left: Collection[Card]) -> bool:
        """Return whether to lay now, keeping only `left`, rather than hold (rules 1 and 2)."""
        if self.races(view):
            return False
        if min(each.card_count for each in view.opponents) <= self.lay_at_cards:
            return True
        turn = 1 + sum(seat == view.seat and move.verb == "discard" for seat, move in view.history)
        return turn >= self.lay_from_turn and len(left) > 2 and self.saves_game(view, left)

    def saves_game(self, view: View, left: Collection[Card]) -> bool:
        """Return whether being caught would lose the game only if the melds were held."""
        factor = 2 if view.rules.rummy_bonus else 1
        discard = max(map(points, left))
        held = factor * (sum(map(points, view.hand)) - discard)
        laid = factor * (sum(map(points, left)) - discard)
        return laid < view.rules.target - view.opponents[0].score <= held

    def discard(self, view: View, deadwood: Collection[Card]) -> Move:
        """Choose a discard by its points and the outs that the rest would keep (rules 4 and 5)."""
        seen = self.seen(view)
        outs_come_first = len(deadwood) <= 4 or self.races(view)
        out_points = 13 if outs_come_first else self.out_points  # 13 outweighs any card.

        def merit(move: Move) -> tuple[bool, int, int]:
            card = move.cards[0]
            kept = len(outs({*deadwood} - {card}) - seen)
            feeds = any(thirds(card, other) for other in view.opponents[0].known)
            worth = points(card) + kept * out_points - feeds * self.feed_points
            return card in deadwood, worth, card.rank

        return max((move for move in view.legal_moves() if move.verb == "discard"), key=merit)

    def races(self, view: View) -> bool:
        """Return whether to play only for going out first, as at a larger table (rule 7)."""
        return len(view.opponents) > 1

    def seen(self, view: View) -> set[Card]:
        """Return the cards that cannot be drawn: in this hand, face up, or seen to be taken."""
        taken = (each.known for each in view.opponents)
        return {*view.hand, *view.discards}.union(*view.melds, *taken)


class Collector(CardPlayer):
    """The same bot, for an opponent who lays at once (rule 8)."""

    def saves_game(self, view: View, left: Collection[Card]) -> bool:
        """Return False, since such an opponent seldom goes rummy."""
        return False

    def discard(self, view: View, deadwood: Collection[Card]) -> Move:
        """Keep the most outs and then the highest cards, until it is time to lay."""
        if self.lays(view, deadwood):
            return super().discard(view, deadwood)
        seen = self.seen(view)

        def merit(move: Move) -> tuple[bool, int, int]:
            card = move.cards[0]
            return card in deadwood, len(outs({*deadwood} - {card}) - seen), -card.rank

        return max((move for move in view.legal_moves() if move.verb == "discard"), key=merit)


def points(card: Card) -> int:
    """Return what a card counts against a hand, under the standard rules."""
    return min(card.rank, 10)


def outs(cards: Collection[Card]) -> set[Card]:
    """Return the cards that make a meld with any two of these."""
    return {out for pair in combinations(cards, 2) for out in thirds(*pair)}


@cache
def thirds(one: Card, other: Card) -> frozenset[Card]:
    """Return the cards that make a meld with these two."""
    return frozenset(card for card in DECK - {one, other} if best_melds([one, other, card]).melds)
