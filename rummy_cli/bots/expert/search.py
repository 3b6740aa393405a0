"""Weighing the plays of one decision, looking ahead through every card that a draw could bring."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rummy_cli.bots.expert.evaluator import ROUND_ENDINGS, Evaluator
from rummy_cli.bots.expert.features.context import Context
from rummy_cli.bots.expert.features.play import Choice
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.likely_hands import likely_hands
from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.plays import Play, after_draw, drawable_cards, drawing, turn_endings
from rummy_cli.bots.tactics import gains_from
from rummy_cli.engine.bitset import Cards, count_cards, single_cards
from rummy_cli.engine.moves import DRAW_MOVE, Move, take_of
from rummy_cli.engine.scoring import Ending
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View

DEFAULT_BUDGET = 6000

# Far above the rounding error of any machine's arithmetic, so that all of them choose alike.
_DECIMALS = 6
# Looking ahead seldom overturns a wider gap between draw and take. A take that melds nothing or
# goes out is always checked, since that is where the estimate of a draw goes most wrong.
_CLEAR_GAP = 0.015
_POSITIONS_A_CARD = 12  # About as many ways as there are to end a turn.


class WeighedPlay(NamedTuple):
    moves: list[Move]
    chance: float  # Of winning the game.
    endings: dict[str, float]  # The chance of each of ROUND_ENDINGS.
    after: View  # Once the turn is over; a take is followed by its best ending, a draw by nothing.


class Search:
    """One decision of the seat whose `view` it is.

    `budget` is about how many positions it may evaluate. With too few to try every draw, the play
    network's own estimate of a draw stands.
    """

    def __init__(self, view: View, evaluator: Evaluator, budget: int = DEFAULT_BUDGET) -> None:
        self.view, self._evaluator, self._budget = view, evaluator, budget
        self.context = Context(view.table.start)
        (self.beliefs,) = evaluator.beliefs([view])
        self._going_out: dict[Ending | None, float] = {}  # The winning chance, by how.

    def ranked(self) -> list[WeighedPlay]:
        """The plays worth weighing, best first."""
        view = self.view
        if view.has_drawn:
            plays = self.weigh(turn_endings(view))
        else:
            take = take_of(view.table.top)
            (after_take,) = self.best_endings([view.after([take])])
            (draw,) = self.weigh([drawing(view)])
            affordable = self._budget >= count_cards(drawable_cards(view)) * _POSITIONS_A_CARD
            is_clear = draw.chance - after_take.chance > _CLEAR_GAP or (
                after_take.chance - draw.chance > _CLEAR_GAP
                and gains_from(view.hand_bits, view.table.top, view.table.openings)
            )
            if affordable and not (is_clear and after_take.after.hand_bits):
                draw = self.looked_ahead_draw()
            plays = [draw, after_take._replace(moves=[take])]
        return sorted(plays, key=lambda play: -play.chance)

    def weigh(self, plays: list[Play]) -> list[WeighedPlay]:
        return list(map(_weighed, plays, self._values(plays).tolist()))

    def best_endings(self, views: list[View]) -> list[WeighedPlay]:
        """The best way to end the turn from each of these later points in it."""
        groups = [turn_endings(view) for view in views]
        values = self._values([play for group in groups for play in group])
        best, start = [], 0
        for group in groups:
            index = int(values[start : start + len(group), 0].argmax())
            best.append(_weighed(group[index], values[start + index].tolist()))
            start += len(group)
        return best

    @cached_property
    def after_draws(self) -> dict[Cards, WeighedPlay]:
        """The best way to end the turn with each card that a draw could bring."""
        cards = single_cards(drawable_cards(self.view))
        endings = self.best_endings([after_draw(self.view, card) for card in cards])
        return dict(zip(cards, endings, strict=True))

    def looked_ahead_draw(self) -> WeighedPlay:
        view, cards, endings = self.view, self.after_draws, self.after_draws.values()
        odds: list[int] = [max(1, self.beliefs.in_stock(card)) for card in cards]
        values = np.average([[each.chance, *each.endings.values()] for each in endings], 0, odds)
        chance, *ends = values.round(_DECIMALS).tolist()
        return WeighedPlay([DRAW_MOVE], chance, dict(zip(ROUND_ENDINGS, ends, strict=True)), view)

    def _values(self, plays: list[Play]) -> Floats:
        values = self._evaluator.play_values([Choice(plays, self.beliefs, self.context)])
        for at, play in enumerate(plays):
            if not play.after.hand_bits:
                values[at, 0] = self._chance_after_going_out(play.after.table)
        return values.round(_DECIMALS)

    def _chance_after_going_out(self, finished: Table) -> float:
        """From the likely scores. The play network can give 80% to a play that wins the game."""
        if finished.ending not in self._going_out:
            samples = likely_hands(self.view, self.beliefs)
            ends = self._evaluator.final_values(
                [Position(finished, hands, self.context) for hands in samples]
            )
            self._going_out[finished.ending] = float(ends[:, self.view.seat_index].mean())
        return self._going_out[finished.ending]


def _weighed(play: Play, values: list[float]) -> WeighedPlay:
    """The network only estimates, so the endings that the rules exclude are set to 0 here."""
    table, own = play.after.table, play.after.table.hands[play.after.seat_index]
    endings = dict(zip(ROUND_ENDINGS, values[1:], strict=True))
    if table.ending is not None:
        certain = table.ending if own.size == 0 else "nobody_out"
        endings = {name: float(name == certain) for name in ROUND_ENDINGS}
    if not table.can_earn_bonus(own):
        endings["out"], endings["rummy"] = endings["out"] + endings["rummy"], 0.0
    if not any(table.can_earn_bonus(hand) for hand in table.hands if hand is not own):
        endings["other_out"] += endings["other_rummy"]
        endings["other_rummy"] = 0.0
    return WeighedPlay(play.moves, values[0], endings, play.after)
