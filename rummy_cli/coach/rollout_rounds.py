"""Playing samples to the end of the round, with Expert in every seat, and noting the luck.

Much of one result is the luck of the draws. The critic estimates each draw's luck, so that it can
be subtracted. Each estimate averages 0, so a poor critic costs precision and never bends the mean.
The rounds are played side by side, since one call of a network serves them all.
"""

from collections import defaultdict

import numpy as np

from rummy_cli.bots.expert.evaluator import as_play_values, evaluator_for
from rummy_cli.bots.expert.features.play import Choice
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.likely_hands import likely_sampler
from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.plays import (
    Play,
    after_draw,
    draw_play,
    going_out_can_lose,
    turn_endings,
)
from rummy_cli.bots.expert.search import Search
from rummy_cli.bots.expert.stakes import POINT_WORTH
from rummy_cli.bots.levels import Hard
from rummy_cli.bots.tactics import gains_from
from rummy_cli.engine.bitset import DECK, Cards, count_cards, from_order, lowest_card, single_cards
from rummy_cli.engine.legality import judge
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, TAKE_MOVE, Move
from rummy_cli.engine.rng import Rng, derived_seed
from rummy_cli.engine.round import Round
from rummy_cli.engine.view import View

# The columns of a result: those of `as_play_values`, then the luck in the chance and in the points.
CHANCE, ENDINGS, POINTS, LUCK = 0, slice(1, 6), 6, slice(7, 9)

_NO_LOOKAHEAD = 1  # Expert's budget. It plays about as well without, and four times as fast.


def played_out(view: View, turns: list[list[Move]], seed: int, numbers: range) -> Floats:
    """Play out each numbered sample once after each of `turns`, the plays under comparison.

    Return an array by sample and turn of the mover's winning chance, ending, points and luck.
    """
    evaluator = evaluator_for(view.table.start.players)
    sampler = likely_sampler(view, *evaluator.beliefs([view]))
    rollouts = []
    for sample_seed in (derived_seed(seed, number) for number in numbers):
        sample = sampler.round(Rng(sample_seed))
        for moves in turns:
            rollouts.append(_Rollout(sample.copy(), sample_seed))
            rollouts[-1].play(moves)
    while unfinished := [each for each in rollouts if each.round.outcome is None]:
        choices = expert_moves([each.round.mover_view() for each in unfinished])
        for rollout, moves in zip(unfinished, choices, strict=True):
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


def expert_moves(views: list[View]) -> list[list[Move]]:
    """Find what `expert@1` plays in each of these views of one round, in one batch."""
    evaluator = evaluator_for(views[0].table.start.players)
    context = evaluator.context(views[0].table.start)
    options = [
        turn_endings(view)
        if view.has_drawn
        else [draw_play(view), *turn_endings(view.after([TAKE_MOVE]))]
        for view in views
    ]
    pairs = zip(options, evaluator.beliefs(views), strict=True)
    values = evaluator.play_values(
        [Choice(plays, beliefs, context) for plays, beliefs in pairs]
    ).round(6)
    merits = iter((values[:, CHANCE] + POINT_WORTH * values[:, POINTS]).tolist())
    return [
        _chosen(view, plays, [next(merits) for _ in plays])
        for view, plays in zip(views, options, strict=True)
    ]


def _chosen(view: View, plays: list[Play], merits: list[float]) -> list[Move]:
    """Return the moves that `expert@1` makes, given the network's merit of each play."""
    best = plays[merits.index(max(merits))]
    if any(play.after.table.ending is not None for play in plays):
        best = plays[-1]  # A safe way out is the only ending that is listed.
        if best.after.hand_bits or going_out_can_lose(view):  # The round's end must be scored.
            search = Search(view, evaluator_for(view.table.start.players), _NO_LOOKAHEAD)
            return search.ranked()[0].moves
    return best.moves if view.has_drawn or best.is_draw else [TAKE_MOVE]


class _Rollout:
    """One sample being played out. Its luck is a weighted sum of positions, valued at the end."""

    def __init__(self, sample: Round, seed: int) -> None:
        self.round, self._seed = sample, seed
        self._context = evaluator_for(sample.table.start.players).context(sample.table.start)
        self._positions: list[Position] = []
        self._weights: list[float] = []

    def play(self, moves: list[Move]) -> None:
        """Make the mover's moves, picking the card for any draw from a shuffled stock."""
        for move in moves:
            is_random = move.kind == DRAW and self.round.stock.unordered  # Unlike a turned pile.
            self.round.play(Move(DRAW, self._draw()) if is_random else move)

    def result(self, seat: int) -> Floats:
        """Return the finished round's values for a seat, followed by the luck of its draws."""
        positions = [
            Position(self.round.table, self.round.hands(), self._context),
            *self._positions,
        ]
        values = evaluator_for(self.round.table.start.players).true_values(positions)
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
        for each in single_cards(stock):
            kinds[self._kind(each)] |= each
        for cards in kinds.values() if len(kinds) > 1 else ():
            after, hands = _turn_with(view, lowest_card(cards)), self.round.hands()
            hands[view.seat_index] = after.hand_bits
            self._positions.append(Position(after.table, hands, self._context))
            self._weights.append(bool(cards & card) - int(count_cards(cards)) / view.stock_count)
        return card

    def _kind(self, card: Cards) -> int:
        """Group a possible draw: by the deadwood that it leaves if it helps, or else as -1."""
        view = self.round.mover_view()
        if gains_from(view.hand_bits, card, view.table.openings):
            return count_cards(find_deadwood(view.hand_bits | card, view.table.openings))
        return -1


def _turn_with(view: View, card: Cards) -> View:
    """Return the view after a turn with this draw. Hard plays it, which will do for the luck."""
    after, hard = after_draw(view, card), Hard()
    while after.has_drawn and after.table.ending is None:
        after.apply(judge(after, hard.choose(after)))
    return after
