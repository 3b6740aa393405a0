"""What each opponent was seen to do, and how badly a guessed hand would explain it.

A misfit is a negative log-likelihood under a sensible player who sometimes does otherwise, so
that no hand is ruled out by one odd move.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.levels import holds_back
from rummy_cli.bots.tactics import best_discard, discard_merit, discardable, feeds, gains_from
from rummy_cli.engine.bitset import DECK, Cards, count_cards
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DISCARD, DRAW, TAKE
from rummy_cli.engine.table import Table

_PASSED_A_GAIN: Final = 5.0
_TOOK_FOR_NOTHING: Final = 4.5
_STAYED_IN: Final = 7.0
_KEPT_A_MELD: Final = 3.0
_THREW_FROM_A_MELD: Final = 5.0
_FED_NEEDLESSLY: Final = 2.0
_NOT_THE_BEST_THROW: Final = 1.0
_A_POINT_OF_MERIT: Final = 0.6
_WORST_THROW: Final = 4.5


class Turn:
    """One finished turn of an opponent, with the public facts as they stood."""

    def __init__(self, before: Table, after: Table, discard: Cards) -> None:
        """`before` is the table ahead of the draw, and `after` just ahead of the discard."""
        seat = before.turn
        self.offered: Final = before.top
        self.taken: Final = after.taken
        self.laid: Final = after.melded ^ before.melded
        self.discard: Final = discard
        self.known: Final[Cards] = before.hands[seat].known | after.taken
        self.drawn: Cards = 0  # The guess at its draw from the stock.
        self._spread_before: Final = before.openings
        self._openings: Final = after.openings
        self._unseen: Final = DECK & ~(after.face_up | after.known)
        self._avoid: Final = feeds(after.hands[after.next_seat(seat)].known, after.openings.ace)
        self._lays_all: Final = not (
            holds_back(after)
            or after.start.rules.one_meld_per_turn
            or after.must_meld(after.hands[seat])
        )

    def misfit(self, hand: Cards) -> float:
        """`hand` is the guess at what it held before drawing."""
        misfit = 0.0
        if gains_from(hand, self.offered, self._spread_before) != (self.taken != 0):
            misfit = _TOOK_FOR_NOTHING if self.taken else _PASSED_A_GAIN
        hand = (hand | self.taken | self.drawn) ^ self.laid
        deadwood = find_deadwood(hand, self._openings)
        if not deadwood & ~self.discard:
            return misfit + _STAYED_IN
        if self._lays_all and deadwood != hand:
            misfit += _KEPT_A_MELD
        if not self.discard & deadwood:
            return misfit + _THREW_FROM_A_MELD
        choices = discardable(hand, deadwood, self.taken, self._avoid)
        if not self.discard & choices:
            misfit += _FED_NEEDLESSLY
            choices = deadwood & ~self.taken
        unseen = self._unseen & ~hand
        best = best_discard(choices, deadwood, unseen, self._openings)
        if best == self.discard:
            return misfit
        best_merit = discard_merit(best, deadwood, unseen, self._openings)
        gap = best_merit - discard_merit(self.discard, deadwood, unseen, self._openings)
        return misfit + min(_WORST_THROW, _NOT_THE_BEST_THROW + _A_POINT_OF_MERIT * float(gap))


class Evidence:
    """Every seat's turns since the deal or the last reshuffle."""

    def __init__(self, table: Table) -> None:
        self.turns: Final[list[list[Turn]]] = [[] for _ in range(table.start.players)]
        self.drawable: Cards = DECK  # After a reshuffle, everyone knows what the stock holds.
        replayed = Table(table.start)
        before = replayed.copy()
        for event in table.events():
            if event.move.kind in (DRAW, TAKE):
                before = replayed.copy()
            elif event.move.kind == DISCARD:
                self.turns[event.seat].append(Turn(before, replayed, event.move.bits))
            if replayed.apply(event.move):
                self.drawable = sum(replayed.restocks[-1].cards)
                for turns in self.turns:
                    turns.clear()

    def reshuffled(self) -> bool:
        return self.drawable != DECK

    def hidden_draws(self, seat: i64) -> i64:
        """After a reshuffle: how many cards of the new stock the seat holds unseen."""
        held: i64 = 0
        for turn in self.turns[seat]:
            shown = (turn.laid | turn.discard) & ~turn.known & self.drawable
            held += (0 if turn.taken else 1) - count_cards(shown)
        return held
