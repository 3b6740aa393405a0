"""A match or a tournament as it is asked for, on the command line or from Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rummy_cli.arena.match import Match, usual_games
from rummy_cli.arena.run import Outputs, Progress, Run, no_progress, run_matches
from rummy_cli.arena.scheduling import Workers
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import check_names_differ, tournament_names
from rummy_cli.support.errors import SetupError
from rummy_cli.support.machine import fresh_seed

if TYPE_CHECKING:
    from rummy_cli.arena.standings import TournamentResult

_MOST_ENTRANTS = 100


@dataclass
class Competition:
    games: int | None  # For each match. None is the usual number for its seats.
    rules: Rules
    asked_seed: int | None
    move_timeout: float
    recover: bool
    outputs: Outputs
    where: Workers
    progress: Progress = no_progress

    def __post_init__(self) -> None:
        outputs = self.outputs
        if outputs.checkpoint and outputs.checkpoint in (outputs.csv, outputs.save):
            raise SetupError("--checkpoint needs a file of its own")

    @cached_property
    def seed(self) -> int:
        """The seed that was asked for, or else the checkpoint's, or else a fresh one."""
        seed = self.asked_seed
        if seed is None and self.outputs.checkpoint:
            from rummy_cli.arena.checkpoint import seed_in

            seed = seed_in(self.outputs.checkpoint)
        return fresh_seed() if seed is None else seed

    def match(self, seats: Sequence[Kind], **fields: Any) -> Match:
        return Match(
            tuple(seats),
            usual_games(seats) if self.games is None else self.games,
            self.seed,
            self.rules,
            keep_transcripts=self.outputs.save is not None,
            move_timeout=self.move_timeout,
            recover=self.recover,
            **fields,
        )

    def play(self, matches: list[Match]) -> Run:
        return run_matches(matches, self.where, self.outputs, self.progress)

    def play_tournament(self, seats: list[Kind], gauntlet: bool) -> tuple["TournamentResult", Run]:
        from rummy_cli.arena.standings import TournamentResult, pairings  # It loads numpy.

        if not 2 <= len(seats) <= _MOST_ENTRANTS:
            raise SetupError(f"name 2 to {_MOST_ENTRANTS} seats, such as easy, normal and hard")
        names, pairs = tournament_names(seats), pairings(len(seats), gauntlet)
        check_names_differ(seats, names)
        matches = [
            self.match(
                [seats[a], seats[b]],
                label=f"{a + 1}v{b + 1}",
                names=(names[a], names[b]),
                gauntlet=gauntlet,
            )
            for a, b in pairs
        ]
        run = self.play(matches)
        return TournamentResult(seats, self.seed, dict(zip(pairs, run.results, strict=True))), run
