"""What a match is, and what comes back from each of its games.

A rotation is one sequence of deals, played once with each player in each seat.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules, check_player_count, hand_size

MAX_GAMES = 100_000_000
DEFAULT_MOVE_TIMEOUT = 10.0


class Recording(NamedTuple):
    file: str
    rules: Rules
    deals: list[Deal]
    result: str  # How the recorded game stood at its end.


@dataclass(frozen=True)
class Match:
    seats: tuple[Kind, ...]
    games: int  # Rounded up to whole rotations when played.
    seed: int
    rules: Rules
    recordings: tuple[Recording, ...] = ()
    keep_transcripts: bool = False
    move_timeout: float = DEFAULT_MOVE_TIMEOUT

    def __post_init__(self) -> None:
        check_player_count(len(self.seats))
        for rules in {each.rules for each in self.recordings} or {self.rules}:
            hand_size(rules, len(self.seats))
        if any(kind == HUMAN for kind in self.seats):
            raise SetupError("a simulation is between bots; to play yourself, use rummy play")
        if not 1 <= self.games <= MAX_GAMES:
            raise SetupError(f"games must be 1 to {MAX_GAMES}, not {self.games}")

    @property
    def rotations(self) -> int:
        return -(-self.games // len(self.seats))

    def batch(self, rotations: range) -> "Batch":
        """Only the recordings that the batch needs go with it."""
        known = self.recordings
        needed = [known[rotation % len(known)] for rotation in rotations] if known else []
        return Batch(replace(self, recordings=()), rotations, needed)


class Batch(NamedTuple):
    match: Match
    rotations: range
    recordings: list[Recording]  # One for each rotation, or none.


class GameResult(NamedTuple):
    """Lists are in the match's order of players, wherever they sat."""

    number: int  # From 1.
    seed: int
    winner: int
    totals: list[int]
    rounds_won: list[int]
    rummies: list[int]
    rounds: int
    turns: int
    blocks: int
    stalemates: int
    transcript: str


class BatchResult(NamedTuple):
    rotations: list[list[GameResult]]
    seconds: float


def seat_of(player: int, game_number: int, players: int) -> int:
    """Where a player sits, from 0. Each game of a rotation moves everyone on one seat."""
    return (player + game_number - 1) % players
