"""A match or a tournament as it is asked for, on the command line or from Python."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rummy_cli.arena.match import Match, default_games
from rummy_cli.arena.run import ProgressDisplay, Run, no_progress, run_matches
from rummy_cli.arena.run_files import Outputs
from rummy_cli.arena.scheduling import Workers
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import check_names_differ, tournament_names
from rummy_cli.support.errors import SetupError
from rummy_cli.support.machine import fresh_seed

if TYPE_CHECKING:
    from rummy_cli.arena.standings import TournamentResult

_MOST_ENTRANTS = 100


@dataclass(kw_only=True)
class Competition:
    """The options that a match and a tournament share, and the way to play either with them.

    The fields from `games` to `csv` are named for the command line's options.
    """

    games: int | None  # For each match. None is the default number for its seats.
    rules: Rules
    seed: int | None  # The seed that was asked for, if any. See `seed_in_use`.
    jobs: int | None  # How many processes play. None uses every core, once that proves worth it.
    scheduler: str | None = None  # The address of a Dask cluster to play on.
    move_timeout: float  # The seconds that a user's bot has for a move.
    recover: bool  # Whether a bot's failure forfeits only that game.
    checkpoint: Path | None  # A file of the totals so far, from which a stopped run goes on.
    save: Path | None  # A folder, for a transcript of each game.
    csv: Path | None  # A file for a row of results for each game.
    warn: Callable[[str], None]  # Shows the user a warning.
    progress: ProgressDisplay = no_progress
    failures_folder: Callable[[], Path] | None = None  # Returns where failed games are kept.

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise SetupError(f"jobs must be 1 or more, not {self.jobs}")
        if self.checkpoint and self.checkpoint in (self.csv, self.save):
            raise SetupError("--checkpoint needs a file of its own")

    @cached_property
    def seed_in_use(self) -> int:
        """The seed that was asked for, or else the checkpoint's, or else a fresh one."""
        seed = self.seed
        if seed is None and self.checkpoint:
            from rummy_cli.arena.checkpoint import seed_in  # Few runs need all that it loads.

            seed = seed_in(self.checkpoint)
        return fresh_seed() if seed is None else seed

    def match(self, seats: Sequence[Kind], **other_fields: Any) -> Match:
        """Return a match between these seats, with the competition's options. It is not played."""
        return Match(
            tuple(seats),
            default_games(seats) if self.games is None else self.games,
            self.seed_in_use,
            self.rules,
            keep_transcripts=self.save is not None,
            move_timeout=self.move_timeout,
            recover=self.recover,
            **other_fields,
        )

    def play_matches(self, matches: list[Match]) -> Run:
        """Play the matches in turn, and write the files that were asked for."""
        workers = Workers(self.jobs, self.scheduler, self.warn)
        outputs = Outputs(self.save, self.csv, self.checkpoint, self.failures_folder)
        return run_matches(matches, workers, outputs, self.progress)

    def play_tournament(self, seats: list[Kind], gauntlet: bool) -> tuple["TournamentResult", Run]:
        """Play a match for every pair of seats, or in a gauntlet for the first against each.

        Return the standings, and the `Run` that says whether anything stopped the games early.
        """
        from rummy_cli.arena.standings import TournamentResult, pairings  # It loads numpy.

        if not 2 <= len(seats) <= _MOST_ENTRANTS:
            raise SetupError(f"name 2 to {_MOST_ENTRANTS} seats, such as easy, normal and hard")
        names, pairs = tournament_names(seats), pairings(len(seats), gauntlet)
        check_names_differ(seats, names)
        matches = [
            self.match(
                [seats[first], seats[second]],
                label=f"{first + 1}v{second + 1}",
                names=(names[first], names[second]),
                gauntlet=gauntlet,
            )
            for first, second in pairs
        ]
        run = self.play_matches(matches)
        results_by_pair = dict(zip(pairs, run.results, strict=True))
        return TournamentResult(seats, self.seed_in_use, results_by_pair), run
