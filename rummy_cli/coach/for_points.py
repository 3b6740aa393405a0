"""Judging a deal for its points alone, as the daily deals are. This module loads no numpy.

At a level score in a long game, the play that wins the game most often is the play that gains the
most points. So the coach is simply shown the deal as if it began such a game.
"""

from dataclasses import replace

from rummy_cli.engine.game import GameState
from rummy_cli.engine.table import RoundStart, replayed_table
from rummy_cli.engine.view import View

_LONG_GAME = 1000  # The target of the game that such a deal is supposed to begin.


def is_daily(game: GameState) -> bool:
    """Whether the game is a day's five deals, which its `x-daily` line marks."""
    return "daily" in game.tags


def view_to_judge(game: GameState, view: View) -> View:
    """Return the view that the coach should be given: for a daily, one at 0-0 in a long game.

    For any other game it is the view itself. What is drawn on a screen should be the real view.
    """
    if not is_daily(game):
        return view
    start = view.table.start
    rules = replace(start.rules, target=_LONG_GAME, deals=None)
    level = RoundStart(rules, (0,) * start.players, start.number, start.dealer, start.upcard)
    table = replayed_table(level, view.table.moves)
    return View(table, view.seat_index, view.hand_bits, view.drawn)


def is_for_points(view: View) -> bool:
    """Whether the game is level and so long that the coach speaks of points, not of winning it."""
    start = view.table.start
    return start.rules.target == _LONG_GAME and start.rules.deals is None and not any(start.totals)
