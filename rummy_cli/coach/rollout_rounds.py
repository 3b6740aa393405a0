"""Playing samples to the end of the round, against the real opponents, and noting the luck.

Much of one result is the luck of the draws. The critic estimates each draw's luck, so that it can
be subtracted. Each estimate averages 0, so a poor critic costs precision and never bends the mean.
The rounds are played side by side, since one call of a network serves them all.
"""

from collections import defaultdict
from random import Random

import numpy as np

from rummy_cli.bots.expert.evaluator import as_play_values
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.likely_hands import likely_sampler
from rummy_cli.bots.expert.matchup import Matchup, among_equals
from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.plays import (
    after_draw,
)
from rummy_cli.bots.expert.search import quick_bests
from rummy_cli.bots.levels import Hard
from rummy_cli.bots.roster import EXPERT, new_level
from rummy_cli.coach.reasons.aftermath import improving_cards
from rummy_cli.engine.bitset import DECK, Cards, count_cards, from_order, lowest_card, single_cards
from rummy_cli.engine.legality import judge
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, TAKE_MOVE, Move
from rummy_cli.engine.rng import Rng, derived_seed
from rummy_cli.engine.round import Round
from rummy_cli.engine.view import View

# The columns of a result: those of `as_play_values`, then the luck in the chance and in the points.
CHANCE, ENDINGS, POINTS, LUCK = 0, slice(1, 6), 6, slice(7, 9)


def played_out(
    view: View, matchup: Matchup, turns: list[list[Move]], seed: int, numbers: range
) -> Floats:
    """Play out each numbered sample once after each of `turns`, the plays under comparison.

    Return an array by sample and turn of the mover's winning chance, ending, points and luck.
    """
    sampler, rollouts = likely_sampler(view, matchup.beliefs(view)), []
    for sample_seed in (derived_seed(seed, number) for number in numbers):
        sample = sampler.round(Rng(sample_seed))
        for moves in turns:
            rollouts.append(_Rollout(sample.copy(), matchup, sample_seed))
            rollouts[-1].play(moves)
    equals = among_equals(len(matchup.levels))
    while unfinished := [each for each in rollouts if each.round.outcome is None]:
        seat = unfinished[0].round.table.turn
        waiting = [each for each in unfinished if each.round.table.turn == seat]
        views = [each.round.mover_view() for each in waiting]
        choices = quick_moves(views, matchup if seat == view.seat_index else equals)
        for rollout, moves in zip(waiting, choices, strict=True):
            rollout.play(moves)
    results = [rollout.result(view.seat_index) for rollout in rollouts]
    return np.array(results).reshape(len(numbers), len(turns), -1)


def without_luck(results: Floats) -> Floats:
    """Reduce the variance of results by using their estimated luck as a control variate.

    Where little is at stake the critic errs by more than the luck, and little is then subtracted.
    """
    results, luck = results.copy(), results[:, :, LUCK]
    centred, centred_luck = results - results.mean(axis=0), luck - luck.mean(axis=0)
    for at, column in enumerate((CHANCE, POINTS)):
        if spread := np.sum(centred_luck[:, :, at] ** 2):
            slope = np.sum(centred[:, :, column] * centred_luck[:, :, at]) / spread
            results[:, :, column] -= np.clip(slope, 0, 1) * luck[:, :, at]
    return results


def quick_moves(views: list[View], matchup: Matchup) -> list[list[Move]]:
    """Find the best play in each of these views with no looking ahead, as `expert@1` would."""
    bests = quick_bests(views, [matchup] * len(views))
    return [
        best.moves if view.has_drawn or best.is_draw else [TAKE_MOVE]
        for view, (best, _) in zip(views, bests, strict=True)
    ]


class _Rollout:
    """One sample being played out. Its luck is a weighted sum of positions, valued at the end."""

    def __init__(self, sample: Round, matchup: Matchup, seed: int) -> None:
        self.round, self._seed = sample, seed
        self._evaluator = matchup.evaluator(sample.table.start.rules)
        self._context = matchup.context(sample.table.start)
        # By seat. The networks play those that have None.
        self._bots = [
            None if level == EXPERT else new_level(level, Random(derived_seed(seed, seat)))
            for seat, level in enumerate(matchup.levels)
        ]
        self._positions: list[Position] = []
        self._weights: list[float] = []

    def play(self, moves: list[Move]) -> None:
        """Make the mover's moves, and then the levels' until the networks are to move again."""
        for move in moves:
            self._make(move)
        while self.round.outcome is None and (bot := self._bots[self.round.table.turn]):
            self._make(bot.choose(self.round.mover_view()))

    def _make(self, move: Move) -> None:
        """Make one move, picking the card for a draw from a shuffled stock."""
        is_random = move.kind == DRAW and self.round.stock.unordered  # Unlike a turned pile.
        self.round.play(Move(DRAW, self._draw()) if is_random else move)

    def result(self, seat: int) -> Floats:
        """Return the finished round's values for a seat, followed by the luck of its draws."""
        positions = [
            Position(self.round.table, self.round.hands(), self._context),
            *self._positions,
        ]
        values = self._evaluator.true_values(positions)
        own = as_play_values(values, np.full(len(positions), seat))
        return np.append(own[0], np.array(self._weights) @ own[1:, [CHANCE, POINTS]])

    def _draw(self) -> Cards:
        """Pick the card, and note its luck. One card stands for all those of its kind.

        The card depends on the turn's number, so that a take does not shift all later draws.
        """
        view, stock = self.round.mover_view(), self.round.stock.unordered
        order = from_order(Rng(self._seed, 1 + view.table.turns).shuffled(DECK))
        card = next(each for each in order if each & stock)
        kinds: dict[int, Cards] = defaultdict(int)
        outs = improving_cards(view)
        for each in single_cards(stock):  # An out's kind is the deadwood that it leaves.
            left = (
                find_deadwood(view.hand_bits | each, view.table.openings) if each & outs else DECK
            )
            kinds[count_cards(left)] |= each
        for cards in kinds.values() if len(kinds) > 1 else ():
            after, hands = _turn_with(view, lowest_card(cards)), self.round.hands()
            hands[view.seat_index] = after.hand_bits
            self._positions.append(Position(after.table, hands, self._context))
            self._weights.append(bool(cards & card) - int(count_cards(cards)) / view.stock_count)
        return card


def _turn_with(view: View, card: Cards) -> View:
    """Return the view after a turn with this draw. Hard plays it, which will do for the luck."""
    after, hard = after_draw(view, card), Hard()
    while after.has_drawn and after.table.ending is None:
        after.apply(judge(after, hard.choose(after)))
    return after
