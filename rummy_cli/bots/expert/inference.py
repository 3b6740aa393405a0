"""Guesses at the hidden hands, in proportion to how well they explain the round so far.

A guess says what each opponent was dealt and what it drew on each turn. A Metropolis chain
changes one card of it at a time.
"""

import math
from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.evidence import Evidence, Turn
from rummy_cli.engine.bitset import Cards, count_cards
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.view import View

_WARM_UP_STEPS: Final = 700
_STEPS_A_GUESS: Final = 40
GUESSES_A_CHAIN: Final = 8
_SHARE_OF_RETIMINGS: Final = 0.35


class _Story:
    """A guess at one opponent's round."""

    def __init__(self, seat: i64, turns: list[Turn], known: Cards) -> None:
        self.seat: Final = seat
        self.turns: Final = turns
        self.known: Final = known
        self.hidden: Cards = 0  # What it holds now, beyond the known cards.
        self.misfit = 0.0

    def begin(self, hidden: Cards, drawable: Cards, rng: Rng) -> None:
        """Walk back from a final hand, picking any draws that could have led to it."""
        self.hidden = hidden
        hand = hidden | self.known
        for turn in reversed(self.turns):
            hand |= turn.laid | turn.discard
            turn.drawn = 0 if turn.taken else rng.pick(hand & ~turn.known & drawable)
            hand ^= turn.taken | turn.drawn
        self.misfit = self.measure(math.inf)

    def measure(self, limit: float) -> float:
        """The total misfit, or any number past `limit` once it is sure to exceed that."""
        hand = self.hidden | self.known
        total = 0.0
        index: i64 = len(self.turns) - 1
        while index >= 0 and total <= limit:
            turn = self.turns[index]
            hand = (hand | turn.laid | turn.discard) ^ (turn.taken | turn.drawn)
            total += turn.misfit(hand)
            index -= 1
        return total

    def exchange(self, one: Cards, other: Cards) -> None:
        """Let two cards trade the turns on which they came. Doing it twice undoes it."""
        both = one | other
        for turn in self.turns:
            if turn.drawn & both:
                turn.drawn ^= both

    def unseen_at(self, index: i64) -> Cards:
        """The hidden part of the hand just after the draw of one turn."""
        hand = self.hidden | self.known
        later: i64 = len(self.turns) - 1
        while True:
            turn = self.turns[later]
            hand |= turn.laid | turn.discard
            if later == index:
                return hand & ~turn.known
            hand ^= turn.taken | turn.drawn
            later -= 1


class Guesser:
    """Guesses for the mover, who holds `hand`. It is given nothing but the public table."""

    def __init__(self, view: View, rng: Rng) -> None:
        table, hand = view.table, view.hand_bits
        self._unseen: Final = view.unseen()
        self._table: Final = table
        self._hand: Final = hand
        self._rng: Final = rng
        self._evidence: Final = Evidence(table)
        self._stories: Final = [
            _Story(seat, self._evidence.turns[seat], table.hands[seat].known)
            for seat in range(table.start.players)
            if seat != table.turn
        ]
        self._stock: Cards = 0
        self._guesses: i64 = 0

    def guess(self) -> list[Cards]:
        """Every seat's hand. A new chain starts now and then, since one can get stuck."""
        if self._guesses % GUESSES_A_CHAIN == 0:
            self._restart()
            for step in range(_WARM_UP_STEPS):
                self._sweep(max(1.0, 2.0 - 1.5 * step / _WARM_UP_STEPS))
        self._guesses += 1
        for _ in range(_STEPS_A_GUESS):
            self._sweep(1.0)
        hands: list[Cards] = [self._hand] * self._table.start.players
        for story in self._stories:
            hands[story.seat] = story.hidden | story.known
        return hands

    def forget_chain(self) -> None:
        """Make the next guess independent of all before it."""
        self._guesses = 0

    def _restart(self) -> None:
        evidence = self._evidence
        self._stock = self._unseen
        for story in self._stories:
            size = self._table.hands[story.seat].size - count_cards(story.known)
            fresh = evidence.hidden_draws(story.seat) if evidence.reshuffled() else size
            hidden: Cards = 0
            for index in range(size):
                source = evidence.drawable if index < fresh else ~evidence.drawable
                hidden |= self._rng.pick(self._stock & source & ~hidden)
            self._stock ^= hidden
            story.begin(hidden, evidence.drawable, self._rng)

    def _sweep(self, temperature: float) -> None:
        for story in self._stories:
            if story.turns and self._rng.fraction() < _SHARE_OF_RETIMINGS:
                self._retime(story, temperature)
            else:
                self._replace(story, temperature)

    def _replace(self, story: _Story, temperature: float) -> None:
        """Try a card of the stock in the place of a hidden one."""
        old = self._rng.pick(story.hidden & self._evidence.drawable)
        new = self._rng.pick(self._stock)
        if old and new:
            story.hidden ^= old | new
            if self._accepts(story, old, new, temperature):
                self._stock ^= old | new
            else:
                story.hidden ^= old | new

    def _retime(self, story: _Story, temperature: float) -> None:
        """Try another of the cards then held as one turn's draw."""
        index = self._rng.below(len(story.turns))
        drawn = story.turns[index].drawn
        if drawn:
            other = self._rng.pick(story.unseen_at(index) & self._evidence.drawable ^ drawn)
            if other:
                self._accepts(story, drawn, other, temperature)

    def _accepts(self, story: _Story, one: Cards, other: Cards, temperature: float) -> bool:
        limit = story.misfit - temperature * math.log(1.0 - self._rng.fraction())
        story.exchange(one, other)
        misfit = story.measure(limit)
        if misfit > limit:
            story.exchange(one, other)
            return False
        story.misfit = misfit
        return True
