"""Answering `hint` and `odds` about any view: at the table, in the viewer, or from the shell."""

from collections.abc import Callable

from rummy_cli.coach.advice import hint, news_of_opponents, verdict_on
from rummy_cli.coach.coach import Coach
from rummy_cli.coach.odds import odds
from rummy_cli.coach.phrases import brief_play_text, cost_figure, levels_text
from rummy_cli.coach.rollouts import Effort, Rollouts
from rummy_cli.engine.bitset import RANK_NAMES
from rummy_cli.engine.moves import DISCARD, DRAW, Move
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import TypedCommand, read_command
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError
from rummy_cli.support.machine import usable_cores
from rummy_cli.support.wording import possessive

_DEEP_SAMPLES, _DEEP_SECONDS = 2000, 4.5  # `hint deep` ends with whichever comes first.


def answer(
    view: View,
    coach: Coach,
    question: TypedCommand,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[str]:
    """Answer `odds`, `hint`, `hint all`, `hint deep`, or `hint` and a play, in lines of text.

    `progress` follows the rollouts of `hint deep`.
    """
    _, word, argument = question
    if word == "odds":
        return odds(view, coach)
    if word != "hint":
        raise UnreadableMoveError(
            "ask hint, hint all, hint deep, odds, or about a play, as in hint 9c"
        )
    if argument == "all":
        return _every_play(view, coach)
    if argument == "deep":
        effort = Effort(_DEEP_SAMPLES, 0, usable_cores(), _DEEP_SECONDS)
        return Rollouts(coach.weigh(view), effort, progress).report()
    return verdict_on(view, coach, _read_play(view, argument)) if argument else hint(view, coach)


def _read_play(view: View, text: str) -> list[Move]:
    """Read the play that follows `hint`: moves as they are typed, with `;` between them."""
    moves: list[Move] = []
    for part in filter(str.strip, text.split(";")):
        # What follows a draw or a discard is refused below, so it needs no position of its own.
        so_far = view.after([move for move in moves if move.kind not in (DRAW, DISCARD)])
        is_rank = plain(part).upper() in RANK_NAMES
        moves += typed_moves(so_far, read_command(f"discard {part}" if is_rank else part))
    if not moves or any(move.kind == DRAW and move.bits for move in moves):
        raise UnreadableMoveError("name a play, as in hint 9c, hint take or hint meld 7s 7h 7c; 9c")
    if any(move.kind == DISCARD for move in moves[:-1]):
        raise IllegalMoveError("a discard ends the turn, so it comes last in a play")
    return moves


def _every_play(view: View, coach: Coach) -> list[str]:
    """Write the table of `hint all`, with a row for each play and a legend.

    A deal that is played for points has no game to win.
    """
    weighing, levels = coach.weigh(view), levels_text(coach.opponents(view))
    rows = [("Cost", "Win", "Play")] + [
        (cost_figure(weighing.gap(play).cost), f"{play.chance:.1%}", brief_play_text(play.moves))
        for play in weighing.plays
    ]
    if coach.for_points:
        lines = [f"{cost:>6}  {play}" for cost, _, play in rows]
        return [*lines, f"Cost: the points that a play gives away against {levels}."]
    whose = possessive(coach.names[view.seat_index])
    return [
        *news_of_opponents(view, coach),
        *(f"{cost:>6}{chance:>8}  {play}" for cost, chance, play in rows),
        "Cost: the points that a play gives away, allowing for the score.",
        f"Win: {whose} chance of the game against {levels}, by following the coach.",
    ]
