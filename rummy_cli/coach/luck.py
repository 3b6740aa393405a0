"""Winning chances with every hand seen, and what each deal and draw did to them.

One player's notes of a real game lack the other hands. There, that player's own view stands in.
"""

from typing import NamedTuple

import numpy as np

from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import RoundStart


class Luck(NamedTuple):
    """What one deal or draw did to the winning chances. Over all possible cards it averages 0."""

    round_number: int
    seat: int | None  # Who drew; None for a deal.
    card: Cards  # The card drawn, or 0 for a deal.
    changes: list[float]  # In each seat's chance of winning the game.


def chances_in(position: Round, matchup: Matchup) -> list[float]:
    """Return each seat's chance of the game, at the start of a turn or the end of a round."""
    table, players = position.table, position.table.start.players
    evaluator, context = matchup.evaluator(table.start.rules), matchup.context(table.start)
    if position.outcome is not None:
        return context.stakes.chances_after(position.outcome)
    true_position = Position(table, position.hands(), context)
    return list(map(float, evaluator.true_values([true_position])[0, :players]))


def chances_seen_by(seat: int, chance: float, players: int) -> list[float]:
    """Return every seat's chance, where only one is known and the others share the rest."""
    return [chance if each == seat else (1 - chance) / (players - 1) for each in range(players)]


def deal_luck(start: RoundStart, matchup: Matchup, chances: list[float]) -> Luck:
    """Return the luck of a deal, given each seat's chance of the game once the cards are dealt."""
    changes = np.subtract(chances, matchup.context(start).stakes.before)
    return Luck(start.number, None, 0, changes.tolist())


def draw_luck(position: Round, matchup: Matchup, weighing: Weighing, card: Cards) -> Luck:
    """Return the luck of a draw: the card against all in the stock, each with its best play.

    `weighing` is that of the mover's decision, and `matchup` that of the chart.
    """
    view, players = weighing.view, position.table.start.players
    after_draws = weighing.search.after_draws
    if position.unknown_seats():
        expected = weighing.search.looked_ahead_draw().chance
        before, after = (
            chances_seen_by(view.seat_index, chance, players)
            for chance in (expected, after_draws[card].chance)
        )
        return Luck(view.round_number, view.seat_index, card, np.subtract(after, before).tolist())
    in_stock = [each for each in after_draws if not each & sum(position.hands())]
    context, outcomes = matchup.context(position.table.start), []
    for each in in_stock:
        after_turn, hands = after_draws[each].after, position.hands()
        hands[view.seat_index] = after_turn.hand_bits
        outcomes.append(Position(after_turn.table, hands, context))
    chances = matchup.evaluator(view.rules).true_values(outcomes)[:, :players]
    changes = chances[in_stock.index(card)] - chances.mean(axis=0)
    return Luck(view.round_number, view.seat_index, card, changes.tolist())
