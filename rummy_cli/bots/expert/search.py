"""Weighing the plays of one decision, looking ahead through every card that a draw could bring."""

from collections import Counter
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rummy_cli.bots.expert.beliefs import Beliefs
from rummy_cli.bots.expert.features.play import Choice
from rummy_cli.bots.expert.likely_hands import likely_hands
from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.plays import (
    ROUND_ENDINGS,
    Play,
    after_draw,
    draw_play,
    drawable_cards,
    endings_after_draw,
    possible_endings,
    turn_endings,
)
from rummy_cli.bots.expert.stakes import POINT_WORTH, gains, merit
from rummy_cli.bots.tactics import gains_from, meld_partners
from rummy_cli.engine.bitset import Cards, count_cards, count_points, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.moves import DRAW_MOVE, Move, discard_of, take_of
from rummy_cli.engine.scoring import Ending, score
from rummy_cli.engine.view import View

DEFAULT_BUDGET = 6000  # The positions that one decision may evaluate.

# Values are rounded to this many places before they are compared, so that all machines agree.
_DECIMALS = 6
# The gap between draw and take, as a share of the stake, that looking ahead seldom overturns. A
# take that melds nothing or ends the round is checked anyway, since that is where the estimate of a
# draw goes most wrong.
_CLEAR_GAP = 0.015
_POSITIONS_A_CARD = 12  # What looking ahead to one card costs: the ways to end a turn.
_SHORTLIST = 2  # How many plays that keep a blank draw are weighed.


class WeighedPlay(NamedTuple):
    """A play that the mover could make, with what the networks expect to come of it."""

    moves: list[Move]
    chance: float  # The mover's chance of winning the game.
    points: float  # What the mover expects to gain on the others' mean in this round.
    endings: dict[str, float]  # The chance of each of ROUND_ENDINGS.
    # The mover's view once the turn is over. A take is followed by its best ending. For a draw it
    # is the view before it, since the card is not known yet.
    after: View

    @property
    def merit(self) -> float:
        """The figure that plays are ranked by: the chance of the game, with points for ties."""
        return merit(self.chance, self.points)


def best_first(plays: list[WeighedPlay]) -> list[WeighedPlay]:
    """Sort the plays by merit, from the best.

    Where points outweigh a trifle of chance, the lower play's chance is cut to that of the play
    above it, so that the chances never rise down the list.
    """
    ranked = sorted(plays, key=lambda play: -play.merit)
    chances = accumulate((play.chance for play in ranked), min)
    return [play._replace(chance=chance) for play, chance in zip(ranked, chances, strict=True)]


class Search:
    """The weighing of one decision, for the seat whose `view` it is.

    `budget` is about how many positions it may evaluate. With too few to try every draw, the play
    network's own estimate of a draw stands.
    """

    def __init__(
        self,
        view: View,
        matchup: Matchup,
        budget: int = DEFAULT_BUDGET,
        beliefs: Beliefs | None = None,
    ) -> None:
        self.view, self._evaluator, self._budget = view, matchup.evaluator(view.rules), budget
        self.context = matchup.context(view.table.start)
        self.beliefs = beliefs or matchup.beliefs(view)
        # The cache of `_scored`, by the ending and the points held.
        self._scores: dict[tuple[Ending, int], tuple[float, float]] = {}

    def ranked(self) -> list[WeighedPlay]:
        """Return the plays worth weighing, best first.

        Before the draw they are just the draw and the take. After it they are ways to end the turn.
        """
        view = self.view
        if view.has_drawn:
            return best_first(self.weigh(self._endings(view)))
        move = take_of(view.table.top)
        draw, take = self._best_of_each([[draw_play(view)], self._endings(view.after([move]))])
        take = take._replace(moves=[move])
        affordable = self._budget >= count_cards(drawable_cards(view)) * _POSITIONS_A_CARD
        if affordable and not self._is_clear(draw, take):
            draw = self.looked_ahead_draw()
        if not self._is_safely_out(take.after):
            return best_first([draw, take])
        # A safe way out is never put off, whatever the estimate of a draw.
        chance, points = min(draw.chance, take.chance), min(draw.points, take.points)
        return [take, draw._replace(chance=chance, points=points)]

    def weigh(self, plays: list[Play]) -> list[WeighedPlay]:
        """Return each of these plays with its chance, its points and its endings, in order."""
        return list(map(_weighed, plays, self._values(plays).tolist()))

    def best_endings(self, views: list[View]) -> list[WeighedPlay]:
        """Return the best way to end the turn from each of these later points in it."""
        return self._best_of_each([self._endings(view) for view in views])

    def _best_of_each(self, groups: list[list[Play]]) -> list[WeighedPlay]:
        """Return the best play of each group, with one call of the network for them all."""
        values = self._values([play for group in groups for play in group])
        merits = _merits(values)
        best, start = [], 0
        for group in groups:
            index = int(merits[start : start + len(group)].argmax())
            best.append(_weighed(group[index], values[start + index].tolist()))
            start += len(group)
        return best

    @cached_property
    def after_draws(self) -> dict[Cards, WeighedPlay]:
        """The best way to end the turn, for each card that a draw could bring."""
        view = self.view
        cards = single_cards(drawable_cards(view))
        blanks = [card for card in cards if _is_blank(view, card)]
        # The last turn of a block is cheap to score, so it needs no shortlist.
        shortlist = self._shortlist(blanks) if blanks and view.table.stock_count > 1 else {}
        groups = [shortlist.get(card) or self._endings(after_draw(view, card)) for card in cards]
        return dict(zip(cards, self._best_of_each(groups), strict=True))

    def _shortlist(self, blanks: list[Cards]) -> dict[Cards, list[Play]]:
        """Return the few plays worth weighing after each draw that melds nothing, as most do.

        They are found once, with the draw that has least to do with the hand: the best plays that
        keep the new card, and the best that discards it.
        """
        view, hand, ace = self.view, self.view.hand_bits, self.view.table.openings.ace
        dullest = min(blanks, key=lambda card: count_cards(hand & meld_partners(card, ace)))
        plays = best_first(self.weigh(self._endings(after_draw(view, dullest))))
        keeping = [play.moves for play in plays if play.after.hand_bits & dullest][:_SHORTLIST]
        lays = [play.moves[:-1] for play in plays if play.moves[-1] == discard_of(dullest)][:1]
        shortlist = {}
        for card in blanks:
            discarding = [[*each, discard_of(card)] for each in lays]
            shortlist[card] = endings_after_draw(view, card, keeping + discarding)
        return shortlist

    def looked_ahead_draw(self) -> WeighedPlay:
        """Weigh the draw as the mean of `after_draws`, by each card's chance of being drawn."""
        view, cards, endings = self.view, self.after_draws, self.after_draws.values()
        odds: list[int] = [max(1, self.beliefs.in_stock(card)) for card in cards]
        rows = [[each.chance, *each.endings.values(), each.points] for each in endings]
        chance, *ends, points = np.average(rows, 0, odds).round(_DECIMALS).tolist()
        by_name = dict(zip(ROUND_ENDINGS, ends, strict=True))
        return WeighedPlay([DRAW_MOVE], chance, points, by_name, view)

    def next_plays(self) -> list[Play]:
        """Return the options: the ways to end the turn, or else the draw and those after a take."""
        view = self.view
        if view.has_drawn:
            return self._endings(view)
        takes = self._endings(view.after([take_of(view.table.top)]))
        return takes if self._is_safely_out(takes[0].after) else [draw_play(view), *takes]

    def _endings(self, view: View) -> list[Play]:
        """Return the sensible ways to finish the turn from this point in it."""
        return turn_endings(view, self.context.stakes)

    def _is_safely_out(self, after: View) -> bool:
        """Whether the play that leads to `after` goes out, where that cannot lose the game."""
        return not after.hand_bits and not self.context.stakes.going_out_can_lose(self.view)

    def _is_clear(self, draw: WeighedPlay, take: WeighedPlay) -> bool:
        """Whether the choice between the draw and the take can be made without looking ahead."""
        table = self.view.table
        gap = (take.merit - draw.merit) / self.context.stakes.stake
        if take.after.table.ending is not None or abs(gap) <= _CLEAR_GAP:
            return False
        return gap < 0 or gains_from(self.view.hand_bits, table.top, table.openings)

    def _values(self, plays: list[Play]) -> Floats:
        """Return a row of `Evaluator.play_values` for each play, corrected by `with_scores`."""
        choice = Choice(plays, self.beliefs, self.context)
        return self.with_scores(plays, self._evaluator.play_values([choice]))

    def with_scores(self, plays: list[Play], values: Floats) -> Floats:
        """Return the play network's `values`, rounded, and corrected where a play ends the round.

        Such a play gets its chance and its points from the score, and not from the network.
        """
        for at, play in enumerate(plays):
            if (ending := play.after.table.ending) is not None:
                held = count_points(play.after.hand_bits, self.view.rules.ace_points)
                if (ending, held) not in self._scores:
                    self._scores[ending, held] = self._scored(ending, held)
                values[at, [0, -1]] = self._scores[ending, held]
        return values.round(_DECIMALS)

    def _scored(self, ending: Ending, held: int) -> tuple[float, float]:
        """Return the mover's chance of the game and its points, if the round ends now like this.

        The mover has `held` points in hand. The others' are averaged over their likely hands.
        """
        rules, seat, stakes = self.view.rules, self.view.seat_index, self.context.stakes
        chance = points = 0.0
        for hands, times in self._likely_points.items():
            outcome = score(rules, [*hands[:seat], held, *hands[seat + 1 :]], ending, seat)
            chance += times * stakes.chances_after(outcome)[seat]
            points += times * gains(rules, outcome.scores)[seat]
        samples = self._likely_points.total()
        chance /= samples
        is_certain = chance in (0, 1)
        return (chance if is_certain else stakes.hedged(seat, chance)), points / samples

    @cached_property
    def _likely_points(self) -> Counter[tuple[int, ...]]:
        """The points in every seat's hand, counted over samples of the hidden cards."""
        ace_points = self.view.rules.ace_points
        samples = likely_hands(self.view, self.beliefs)
        return Counter(tuple(count_points(hand, ace_points) for hand in each) for each in samples)


def quick_bests(views: list[View], matchups: list[Matchup]) -> list[tuple[Play, float]]:
    """Return each mover's best play and its chance of the game, with no looking ahead.

    A take is given as its best ending. The matchups must all use the same networks, since each
    network is called once for all the views.
    """
    evaluator = matchups[0].evaluator(views[0].rules)
    styles = [matchup.styles(view.rules) for view, matchup in zip(views, matchups, strict=True)]
    searches = [
        Search(view, matchup, 0, beliefs)
        for view, matchup, beliefs in zip(
            views, matchups, evaluator.beliefs(views, styles), strict=True
        )
    ]
    choices = [Choice(each.next_plays(), each.beliefs, each.context) for each in searches]
    ends = list(accumulate(len(choice.plays) for choice in choices))
    groups = np.split(evaluator.play_values(choices), ends[:-1])
    bests = []
    for search, choice, values in zip(searches, choices, groups, strict=True):
        values = search.with_scores(choice.plays, values)
        best = int(_merits(values).argmax())
        bests.append((choice.plays[best], float(values[best, 0])))
    return bests


def _merits(values: Floats) -> Floats:
    """Return the `merit` of each row of `Evaluator.play_values`."""
    return values[:, 0] + POINT_WORTH * values[:, -1]


def _is_blank(view: View, card: Cards) -> bool:
    """Whether drawing this card would neither meld anything nor let the mover go out."""
    hand, openings = view.hand_bits, view.table.openings
    return not gains_from(hand, card, openings) and not cards_to_go_out(view, card)


def _weighed(play: Play, values: list[float]) -> WeighedPlay:
    """Join a play with its row of `Evaluator.play_values`."""
    chance, *estimates, points = values
    return WeighedPlay(play.moves, chance, points, possible_endings(play, estimates), play.after)
