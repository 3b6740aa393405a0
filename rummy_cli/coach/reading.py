"""Telling which level a person plays most like, from the rounds that have ended.

It uses only what everybody saw: the moves, and the hands that were shown at each round's end. This
module loads no numpy.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto

from rummy_cli.bots.levels import holds_back
from rummy_cli.engine.bitset import count_points
from rummy_cli.engine.game import GameState
from rummy_cli.engine.meld_solver import layable
from rummy_cli.engine.moves import DISCARD, DRAW, TAKE
from rummy_cli.engine.players import Kind
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import dealt_table


class Sign(Enum):
    """Something that a player can be seen to do or not to do, when the occasion comes."""

    LAYS_EARLY = auto()  # It lays in a round before anybody hurries it, without going out.
    LAYS_AT_ONCE = auto()  # If so, it does that in its first few turns.
    KEEPS_A_TAKE = auto()  # In its first such turn with a card from the pile, it lays nothing.
    SITS_ON_MELDS = auto()  # It ends the round with a rummy, or is caught with cards to lay.
    THROWS_LOW = auto()  # One of its first discards is a low card.
    PASSES_A_LAYOFF = auto()  # It leaves a top discard that fits a meld on the table.


# The levels that a person may be taken for, from the likeliest before anything has been seen.
LEVELS_READ = (Kind("expert"), Kind("normal"), Kind("hard"), Kind("easy"))
_PRIOR_ODDS = (1.0, 0.4, 0.4, 0.3)
# How often each of those shows each sign, as tests/benchmarks/reading.py measures it. The rates
# stop short of 0 and 1, since a person is less regular than a bot.
_RATES = {
    Sign.LAYS_EARLY: (0.35, 0.92, 0.03, 0.83),
    Sign.LAYS_AT_ONCE: (0.64, 0.9, 0.5, 0.74),
    Sign.KEEPS_A_TAKE: (0.8, 0.03, 0.97, 0.51),
    Sign.SITS_ON_MELDS: (0.46, 0.03, 0.49, 0.05),
    Sign.THROWS_LOW: (0.26, 0.05, 0.08, 0.34),
    Sign.PASSES_A_LAYOFF: (0.28, 0.03, 0.03, 0.36),
}
_FIRST_TURNS = 3  # A player still has high cards to throw in so many turns of a round.
_LOW_CARD = 4  # The most points that a low card has.


class Reader:
    """Follows the finished rounds of one game, and says whom each seat plays like."""

    def __init__(self, game: GameState) -> None:
        self._game = game
        # For each round that has been read: by seat, each level's log odds once it had ended.
        self._odds_after: dict[Round, list[list[float]]] = {}

    def level_before(self, seat: int, round_number: int) -> Kind:
        """Return the level that the seat played most like, in the rounds before that one."""
        odds = self._odds(self._game.rounds[: round_number - 1])[seat]
        return LEVELS_READ[odds.index(max(odds))]

    def _odds(self, rounds: list[Round]) -> list[list[float]]:
        """Return each seat's log odds of being each level after these rounds, by Bayes' rule."""
        if rounds and rounds[-1] in self._odds_after:
            return self._odds_after[rounds[-1]]
        odds = [list(map(math.log, _PRIOR_ODDS))] * len(self._game.players)
        for played in rounds:
            if played not in self._odds_after:
                self._odds_after[played] = _updated(odds, played)
            odds = self._odds_after[played]
        return odds


def _updated(odds: list[list[float]], played: Round) -> list[list[float]]:
    """Return the seats' log odds with the signs of one more round added."""
    odds = [each.copy() for each in odds]
    for seat, sign, is_shown in signs_in(played):
        for level, rate in enumerate(_RATES[sign]):
            odds[seat][level] += math.log(rate if is_shown else 1 - rate)
    return odds


def signs_in(played: Round) -> Iterator[tuple[int, Sign, bool]]:
    """Yield each occasion for a sign in a finished round: the seat, and whether it showed it."""
    table = dealt_table(played.table.start)
    players, ace_points = table.start.players, table.openings.ace_points
    could_hold: set[int] = set()
    laid_early: set[int] = set()
    have_taken: set[int] = set()
    for move in played.table.moves:
        seat, fitting = table.turn, 0 if table.must_meld(table.mover) else table.openings.accepts()
        if move.kind in (DRAW, TAKE) and table.top & fitting:
            yield seat, Sign.PASSES_A_LAYOFF, move.kind == DRAW
        if move.kind == DISCARD and table.mover.size > 1:
            is_young = table.turns <= _FIRST_TURNS * players
            if is_young and not table.mover.has_meld:
                yield seat, Sign.THROWS_LOW, count_points(move.bits, ace_points) <= _LOW_CARD
            if holds_back(table):
                could_hold.add(seat)
                if table.laid_this_turn:
                    laid_early.add(seat)
                    yield seat, Sign.LAYS_AT_ONCE, is_young
                if table.taken and seat not in have_taken:
                    have_taken.add(seat)
                    yield seat, Sign.KEEPS_A_TAKE, not table.laid_this_turn
        table.apply(move)
    for seat in () if played.declared else sorted(could_hold):  # Its last moves are missing.
        yield seat, Sign.LAYS_EARLY, seat in laid_early
        hand, left = table.hands[seat], played.cards_left(seat)
        if not hand.size:
            yield seat, Sign.SITS_ON_MELDS, not hand.laid_earlier
        elif left:  # The winner's last lays may have opened lay-offs, so only melds count.
            yield seat, Sign.SITS_ON_MELDS, layable(left, table.start.openings) != 0
