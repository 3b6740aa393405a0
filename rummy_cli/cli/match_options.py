"""The options that `simulate` and `tournament` share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from rummy_cli.arena.match import MAX_GAMES, Match, Recording
from rummy_cli.bots.roster import (
    is_slow,
    level_of,
)
from rummy_cli.bots.seats import DEFAULT_MOVE_TIMEOUT
from rummy_cli.cli import options
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.host_info import fresh_seed

if TYPE_CHECKING:
    from rummy_cli.arena.checkpoint import Checkpoint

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
    click.option("--recover", is_flag=True, help="A bot's failure forfeits only that game."),
    click.option(
        "--checkpoint",
        "checkpoint_path",
        metavar="FILE",
        type=options.FILE,
        help="Keep the totals here. The same command then continues.",
    ),
    click.option("--save", metavar="DIR", type=options.FILE, help="Write a transcript a game."),
    click.option(
        "--csv", "csv_path", metavar="FILE", type=options.FILE, help="Write a row a game."
    ),
    options.json_option,
    click.option("--timing", is_flag=True, help="Add thinking times to the JSON."),
)


def match_options(command: _Command) -> _Command:
    for option in reversed(_SHARED_OPTIONS):
        command = option(command)
    return command


@dataclass
class MatchOptions:
    """The values of `match_options`."""

    words: tuple[str, ...]
    games: int | None
    rules: Rules | None
    target: int | None
    seed: int | None
    jobs: int | None
    scheduler: str | None
    move_timeout: float
    recover: bool
    checkpoint_path: Path | None
    save: Path | None
    csv_path: Path | None
    as_json: bool
    timing: bool

    @cached_property
    def checkpoint(self) -> "Checkpoint | None":
        if self.checkpoint_path is None:
            return None
        from rummy_cli.arena.checkpoint import Checkpoint

        if self.checkpoint_path in (self.csv_path, self.save):
            raise click.UsageError("--checkpoint needs a file of its own")
        return Checkpoint(self.checkpoint_path)

    @cached_property
    def seed_in_force(self) -> int:
        seed = self.checkpoint.seed if self.seed is None and self.checkpoint else self.seed
        return fresh_seed() if seed is None else seed

    def match(
        self,
        seats: Sequence[Kind],
        recordings: tuple[Recording, ...] = (),
        margin: float | None = None,
    ) -> Match:
        usual_games = 100 if any(is_slow(kind) for kind in seats if level_of(kind)) else 1000
        with options.usage_errors():
            return Match(
                tuple(seats),
                self.games or usual_games,
                self.seed_in_force,
                options.rules_in_force(self.rules, self.target, Rules()),
                recordings,
                keep_transcripts=self.save is not None,
                move_timeout=self.move_timeout,
                recover=self.recover,
                margin=margin,
            )
