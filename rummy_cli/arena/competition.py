"""A match or a tournament as it is asked for, on the command line or from Python."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rummy_cli.arena.match import Loan, Match, Recording, default_games
from rummy_cli.arena.results import Borrowed
from rummy_cli.arena.run import ProgressDisplay, Run, no_progress, run_matches
from rummy_cli.arena.run_files import Outputs
from rummy_cli.arena.scheduling import Workers
from rummy_cli.bots.borrowing import DECISION_KINDS
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import check_names_differ, tournament_names
from rummy_cli.support.errors import SetupError
from rummy_cli.support.files import STANDARD_STREAM
from rummy_cli.support.machine import fresh_seed

if TYPE_CHECKING:
    from rummy_cli.arena.standings import TournamentResult

_MOST_ENTRANTS = 100
_MOST_GAMES_UNTIL_SURE = 100_000  # Where --until-sure gives up, unless --games says otherwise.
LEAST_MARGIN, USUAL_MARGIN, MOST_MARGIN = 0.1, 2.0, 40  # In points of win rate above 50%.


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
        if self.checkpoint and str(self.csv) == STANDARD_STREAM:
            raise SetupError("a run with a --checkpoint needs a file for its --csv")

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

    def simulation(
        self, seats: Sequence[Kind], recordings: tuple[Recording, ...], margin: float | None
    ) -> Match:
        """Return the match that `simulate` asks for. `margin` is that of `--until-sure`, in points.

        Unless the games were counted, each recording gets a rotation, and a sequential test has a
        high limit.
        """
        if margin is not None and len(seats) != 2:
            raise SetupError("--until-sure compares exactly two seats")
        if margin is not None and not LEAST_MARGIN <= margin <= MOST_MARGIN:
            raise SetupError(f"the margin is {LEAST_MARGIN} to {MOST_MARGIN} points, not {margin}")
        match = self.match(seats, recordings=recordings, margin=margin and margin / 100)
        if self.games is None and (recordings or margin):
            return replace(match, games=len(recordings) * len(seats) or _MOST_GAMES_UNTIL_SURE)
        return match

    def play_simulation(self, match: Match, why: bool) -> Run:
        """Play one match, and with `why` three more on its deals, whose results it is given.

        In each of those the second bot borrows one kind of decision from the first, and plays
        against itself. They write no files.
        """
        if why:
            check_has_two_bots(match.seats)
        run = self.play_matches([match])
        if not why or run.stopped_by:
            return run
        (result,), (lender, borrower, *_) = run.results, match.seats
        seats = (replace(borrower, name=""),) * len(match.seats)
        alike = replace(match, seats=seats, games=result.games, margin=None, keep_transcripts=False)
        loans = [replace(alike, loan=Loan(decision, lender)) for decision in DECISION_KINDS]
        unwritten = replace(self, save=None, csv=None, checkpoint=None)
        borrowing = unwritten.play_matches(loans)
        result.interrupted = isinstance(borrowing.stopped_by, KeyboardInterrupt)
        for decision, each in zip(DECISION_KINDS, borrowing.results, strict=True):
            if each.is_complete:
                player = each.players[0]
                result.why.append(Borrowed(decision, player.win_rate, player.interval))
        return Run([result], borrowing.stopped_by)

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


def check_has_two_bots(seats: Sequence[Kind]) -> None:
    """Raise SetupError unless one bot fills every seat but the first, as `--why` needs."""
    if len({(kind.text, kind.factory) for kind in seats[1:]}) != 1:
        raise SetupError("--why compares two bots: name one, and the other for each other seat")
