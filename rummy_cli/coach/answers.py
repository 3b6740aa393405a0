"""Answering `hint` and `odds` about any view: at the table, in the viewer, or from the shell."""

from collections.abc import Callable

from rummy_cli.coach.advice import chance_wanted, hint, verdict_on
from rummy_cli.coach.for_points import is_for_points
from rummy_cli.coach.odds import odds
from rummy_cli.coach.phrases import brief_play_text
from rummy_cli.coach.rollouts import Effort, Rollouts
from rummy_cli.coach.told import Told
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.bitset import RANK_NAMES
from rummy_cli.engine.moves import DISCARD, DRAW, Move
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import split_verb
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError
from rummy_cli.support.machine import usable_cores

_HEADINGS = ("Win", "Points", "Rummy", "Out", "Caught", "Wanted")
_COLUMN_WIDTH = 7
_DEEP_SAMPLES, _DEEP_SECONDS = 2000, 4.5  # `hint deep` ends with whichever comes first.


def answer(
    view: View,
    names: list[str],
    question: str,
    progress: Callable[[int, int], None] = lambda done, total: None,
    told: Told | None = None,
) -> list[str]:
    """Answer `odds`, `hint`, `hint all`, `hint deep`, or `hint` and a play, in lines of text.

    `progress` follows the rollouts of `hint deep`. `told` is what this player has already heard.
    """
    word, argument = split_verb(question)
    if word == "odds":
        lines = odds(view, names)
    elif word != "hint":
        raise UnreadableMoveError(
            "ask hint, hint all, hint deep, odds, or about a play, as in hint 9c"
        )
    elif argument == "all":
        lines = _every_play(Weighing(view))
    elif argument == "deep":
        effort = Effort(_DEEP_SAMPLES, 0, usable_cores(), _DEEP_SECONDS)
        lines = Rollouts(Weighing(view), effort, progress).report()
    elif argument:
        lines = verdict_on(view, names, _read_play(view, argument), told)
    else:
        lines = hint(view, names, told)
    return lines


def _read_play(view: View, text: str) -> list[Move]:
    """Read the play that follows `hint`: moves as they are typed, with `;` between them."""
    moves: list[Move] = []
    for part in filter(str.strip, text.split(";")):
        # What follows a draw or a discard is refused below, so it needs no position of its own.
        so_far = view.after([move for move in moves if move.kind not in (DRAW, DISCARD)])
        is_rank = plain(part).upper() in RANK_NAMES
        moves += typed_moves(so_far, f"discard {part}" if is_rank else part)
    if not moves or any(move.kind == DRAW and move.bits for move in moves):
        raise UnreadableMoveError("name a play, as in hint 9c, hint take or hint meld 7s 7h 7c; 9c")
    if any(move.kind == DISCARD for move in moves[:-1]):
        raise IllegalMoveError("a discard ends the turn, so it comes last in a play")
    return moves


def _every_play(weighing: Weighing) -> list[str]:
    """Write the table of `hint all`, with a row for each play and a legend."""
    lines = ["".join(f"{heading:>{_COLUMN_WIDTH}}" for heading in _HEADINGS) + "  Play"]
    for play in weighing.plays:
        ends, wanted = play.endings, chance_wanted(weighing, play)
        shares = [ends["rummy"], ends["out"], ends["other_rummy"] + ends["other_out"]]
        cells = [
            f"{play.chance:.1%}",
            f"{play.points:+z.1f}",
            *(f"{share:.0%}" for share in shares),
        ]
        cells.append("-" if wanted is None else f"{wanted:.0%}")
        lines.append(
            "".join(f"{cell:>{_COLUMN_WIDTH}}" for cell in cells)
            + f"  {brief_play_text(play.moves)}"
        )
    game = "a long game" if is_for_points(weighing.view) else "the game"
    return [
        *lines,
        f"Win: {game}. Points: your average gain on the others in this round.",
        "Rummy, Out, Caught: how this round ends for you.",
        "Wanted: the chance that the next player can use the discard.",
    ]
