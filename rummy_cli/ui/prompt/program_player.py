"""The front end of `play --json`, where the program on standard input is the player.

It is spoken to as a `cmd:` bot is, except that a refused line is answered and asked for again.
"""

import sys

from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import Move
from rummy_cli.notation.parser import parse_move
from rummy_cli.seating.bot_factory import bot_rng
from rummy_cli.seating.outside.messages import WholeViews, line_of, round_lines, start_message
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.farewell import check_saved
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.storage.autosave import Autosave
from rummy_cli.support.errors import IllegalMoveError, SetupError, UnreadableMoveError
from rummy_cli.transcript.text_lines import MAX_LINE
from rummy_cli.ui.drawing.console import warn


def play_with_program(loop: GameLoop, autosave: Autosave) -> None:
    """Play a game to its end, or to the end of the input. Each move is saved as it is made."""
    game, state, views = LiveGame(loop, Audience.SCRIPT, autosave), loop.game, WholeViews()
    if len(game.people) != 1:
        raise SetupError("with --json, one seat is the program's and the others are bots'")
    seat = game.first_seat
    start = start_message(seat, len(state.players), state.rules)
    _send(line_of(start | views.start_keys(bot_rng(loop.seed, seat))))
    while state.winner is None:
        game.save()
        if not loop.step():
            _send(views.choose_line(game.view(seat)))
            try:
                loop.play(_read_move())
            except (UnreadableMoveError, IllegalMoveError) as error:
                _send(line_of({"type": "error", "message": str(error)}))
            except EOFError:
                break
        if game.round.outcome is not None:
            game.save()
            _send(round_lines(state))
    for warning in game.take_warnings():
        warn(warning)
    check_saved(game)


def _send(lines: str) -> None:
    print(lines, end="", flush=True)


def _read_move() -> Move:
    """Read the next line as one move. Raise EOFError at the end of the input."""
    line = rest = sys.stdin.readline(MAX_LINE)
    if not line:
        raise EOFError
    while len(rest) == MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    if rest is not line:
        raise UnreadableMoveError(f"the line is over {MAX_LINE:,} characters long")
    return parse_move(line)
