"""The rules of strategy.md as a bot. Each keyword changes one rule."""

from collections.abc import Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from itertools import combinations
from random import Random
from typing import Literal

from rummy_cli import Card, Move, Rules, View, best_melds, new_bot, parse_move

DECK = frozenset(Card(rank, suit) for rank in range(1, 14) for suit in "cdhs")
DRAW, TAKE = parse_move("draw"), parse_move("take")
OUTS_FIRST = 13  # Points for an out, where it is to outweigh any card.
SHOWN_POINTS = 2  # For each partner that is face up. It makes a card less useful, and safer.


@dataclass
class CardPlayer:
    rng: Random
    _: KW_ONLY
    hold: bool = True  # Keep melds and lay-offs in hand, until a rule below says to lay.
    lay_at_cards: int = 3  # Lay when an opponent has this many cards or fewer.
    lay_from_turn: int | None = 7  # From this turn on, lay if that would save the game.
    only_to_save: bool = True  # If not, lay from that turn on whatever the score.
    take_pairs: Literal["never", "low", "always"] = "low"
    out_points: int = 3  # What an out is worth, when choosing a discard.
    count_cards: bool = True  # Remember which cards have been shown.
    feed_points: int = 3  # What it costs to throw a partner of a card that the next player took.
    race: bool = True  # With three or more players, play only to go out first.

    def __post_init__(self) -> None:
        # Two levels do the chores: Hard spots a discard that melds, and Normal lays a hand down.
        self._hard, self._normal = new_bot("hard", self.rng), new_bot("normal", self.rng)

    def choose(self, view: View) -> Move:
        if not view.has_drawn:
            return TAKE if self._hard.choose(view) == TAKE or self._wants_pair(view) else DRAW
        left = self._left_after_laying(view)
        if len(left) <= 1:
            return self._normal.choose(view)  # The hand goes out.
        deadwood = best_melds(left, view.rules).deadwood
        moves = {move.cards[0]: move for move in view.legal_moves() if move.verb == "discard"}
        discard = self._discard(view, deadwood, [c for c in deadwood if c in moves] or moves)
        if len(left) < len(view.hand) and self._lays(view, left, discard):
            return self._normal.choose(view)
        return moves[discard]

    def _wants_pair(self, view: View) -> bool:
        top, rules = view.discards[-1], view.rules
        deadwood = best_melds(view.hand, rules).deadwood
        if self.take_pairs == "never" or not any(thirds(top, c, rules.ace) for c in deadwood):
            return False
        discard = self._discard(view, (*deadwood, top), deadwood)
        outs = self._outs_without(view, (*deadwood, top))
        gain = outs[discard] - outs[top]
        if self.take_pairs == "always":
            return gain > 0
        return gain >= 2 and points(top, rules) < points(discard, rules)

    def _lays(self, view: View, left: Collection[Card], discard: Card) -> bool:
        """Whether to lay down now, which would leave `left` in hand before the discard."""
        rules, opponents, history = view.rules, view.opponents, view.history
        has_begun = history[-1][1].verb in ("meld", "layoff")
        if has_begun or not self.hold or (rules.block and view.stock_count <= len(opponents)):
            return True
        if min(each.card_count for each in opponents) <= self.lay_at_cards:
            return not (self._races(view) and can_go_rummy(view, view.seat))
        is_one_card_short = len(left) == 2
        if self.lay_from_turn is None or is_one_card_short or self._races(view):
            return False
        turn = 1 + sum(seat == view.seat and move.verb == "discard" for seat, move in history)
        if turn + 2 * len(opponents[0].known) < self.lay_from_turn:
            return False
        if_held, if_laid = {*view.hand} - {discard}, {*left} - {discard}
        saves_game = loses_game(view, if_held) and not loses_game(view, if_laid)
        return saves_game or not self.only_to_save

    def _discard(self, view: View, deadwood: Collection[Card], choices: Iterable[Card]) -> Card:
        outs, shown = self._outs_without(view, deadwood), self._shown(view)
        rules, taken = view.rules, view.opponents[0].known
        out_points = OUTS_FIRST if len(deadwood) <= 4 or self._races(view) else self.out_points

        def merit(card: Card) -> int:
            return (
                points(card, rules)
                + out_points * outs.get(card, 0)
                + SHOWN_POINTS * len(partners(card) & shown)
                - (0 if partners(card).isdisjoint(taken) else self.feed_points)
            )

        return max(choices, key=lambda card: (merit(card), card.rank))

    def _outs_without(self, view: View, deadwood: Collection[Card]) -> dict[Card, int]:
        """For each card of the deadwood, how many unseen cards would meld two of the others."""
        seen, ace = self._shown(view).union(view.hand, deadwood), view.rules.ace
        if self.count_cards:
            seen.update(*(each.known for each in view.opponents))
        needs: dict[Card, set[Card]] = {}  # The cards that each out cannot do without.
        for pair in combinations(deadwood, 2):
            for out in thirds(*pair, ace) - seen:
                needs[out] = needs.get(out, {*pair}).intersection(pair)
        needed = [card for cards in needs.values() for card in cards]
        return {card: len(needs) - needed.count(card) for card in deadwood}

    def _shown(self, view: View) -> set[Card]:
        return set(view.discards).union(*view.melds) if self.count_cards else set()

    def _races(self, view: View) -> bool:
        return self.race and len(view.opponents) > 1

    def _left_after_laying(self, view: View) -> tuple[Card, ...]:
        """Tries the melds and lay-offs on a copy of the table, so every house rule counts."""
        trial = None
        while (move := self._normal.choose(view)).verb != "discard":
            if len(move.cards) == len(view.hand):
                return ()
            trial = trial or view.sample(self.rng)
            trial.play(move)
            view = trial.view()
        return view.hand


def loses_game(view: View, caught_with: Iterable[Card]) -> bool:
    """Whether these cards would lose the game, if the next player went out."""
    rules, opponent = view.rules, view.opponents[0]
    total = view.score if rules.scoring == "penalty" else opponent.score
    factor = 2 if can_go_rummy(view, opponent.seat) else 1
    total += factor * sum(points(card, rules) for card in caught_with)
    return not rules.deals and total >= rules.target


def can_go_rummy(view: View, seat: int) -> bool:
    layers = (by for by, move in view.history if move.verb in ("meld", "layoff"))
    return view.rules.rummy_bonus and seat not in layers


def points(card: Card, rules: Rules) -> int:
    return rules.ace_points if card.rank == 1 else min(card.rank, 10)


@cache
def partners(card: Card) -> frozenset[Card]:
    """The other cards of its rank, and its neighbours in its suit."""
    neighbours = {Card(card.rank - 1, card.suit), Card(card.rank + 1, card.suit)}
    return frozenset(c for c in DECK - {card} if c.rank == card.rank or c in neighbours)


@cache
def thirds(one: Card, other: Card, ace: str) -> frozenset[Card]:
    """The cards that make a meld with these two."""
    rest = DECK - {one, other} if one.rank == other.rank or one.suit == other.suit else ()
    return frozenset(c for c in rest if best_melds([one, other, c], f"ace={ace}").melds)
