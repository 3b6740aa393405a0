"""What `simulate` and `tournament` share: their options, and running one match on screen."""

import contextlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import click

from rummy_cli.arena.match import DEFAULT_MOVE_TIMEOUT, MAX_GAMES, GameResult, Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run_match import Listener, run_match
from rummy_cli.cli import options
from rummy_cli.engine.build_info import COMPILED, HOW_TO_COMPILE
from rummy_cli.engine.errors import BotError
from rummy_cli.engine.players import Kind, Level
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.ui.drawing.console import warn
from rummy_cli.ui.reports.match import running_score
from rummy_cli.ui.reports.progress import ProgressBar

_SLOW_RUN_SECONDS = 2

_Command = TypeVar("_Command", bound=Callable[..., None])

_SHARED_OPTIONS = (
    options.seats_argument,
    click.option(
        "--games",
        metavar="N",
        type=click.IntRange(1, MAX_GAMES),
        help="Default: 1,000, or 100 with an Expert.",
    ),
    options.rules_option,
    options.target_option,
    options.seed_option,
    options.jobs_option,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    click.option(
        "--move-timeout",
        metavar="SECONDS",
        type=options.FiniteRange(0.01, 86_400),
        default=DEFAULT_MOVE_TIMEOUT,
        help=f"The limit on a custom bot's move. Default: {DEFAULT_MOVE_TIMEOUT:g}.",
    ),
    options.json_option,
)


def match_options(command: _Command) -> _Command:
    for option in reversed(_SHARED_OPTIONS):
        command = option(command)
    return command


def default_games(seats: Sequence[Kind]) -> int:
    return 100 if any(kind.level is Level.EXPERT for kind in seats) else 1000


def run_on_screen(
    match: Match,
    jobs: int | None,
    scheduler: str | None,
    margin: float | None = None,
    listeners: Sequence[Listener] = (),
    folder: Path | None = None,
) -> MatchResult:
    """A failed bot's game is kept in `folder`, or else in the data folder."""
    with ProgressBar() as bar:

        def show_progress(_: list[GameResult], result: MatchResult) -> None:
            if bar.is_due():
                bar.update(result.games, match.rotations * len(match.seats), running_score(result))

        try:
            result = run_match(match, jobs, scheduler, margin, [*listeners, show_progress])
        except BotError as error:
            _add_reproduction(error, match, folder or data_folder() / "failures")
            raise
    if not COMPILED and result.seconds > _SLOW_RUN_SECONDS:
        _explain_slowness()
    return result


@cache  # A tournament says it once, not once a match.
def _explain_slowness() -> None:
    warn(f"this build is not compiled, which makes it many times slower. {HOW_TO_COMPILE}")


def _add_reproduction(error: BotError, match: Match, folder: Path) -> None:
    if error.game is not None:
        again = f"--seed {match.seed} --games {error.game}"
        error.add_note(f"It was game {error.game}. To reproduce it, run again with {again}")
    if error.transcript:
        path = folder / f"seed{match.seed}-game{error.game:06}-failed.rummy"
        with contextlib.suppress(OSError):  # The seed reproduces it all the same.
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(error.transcript.encode())
            error.add_note(f"The game up to that move is in {path}")
