"""What a match is, and what comes back from each of its games.

A rotation is one sequence of deals, played once with each player in each seat.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from rummy_cli.bots.roster import is_slow, level_of, uses_chance
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.seating.game_setup import check_names_differ, check_recorded_deals, name_players
from rummy_cli.seating.seats import DEFAULT_MOVE_TIMEOUT, TIMED_OUT
from rummy_cli.support.errors import BotError, SetupError
from rummy_cli.support.wording import as_subject

MAX_GAMES = 100_000_000
LEAST_MOVE_TIMEOUT, MOST_MOVE_TIMEOUT = 0.01, 86_400
MOST_TIMEOUTS_IN_A_ROW = 4
WITHDRAWN = f"was withdrawn from the match after {MOST_TIMEOUTS_IN_A_ROW} timeouts in a row"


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
    recover: bool = False  # A bot's failure forfeits that game, and the match goes on.
    margin: float | None = None  # Stop once a sequential test for this edge has decided.
    label: str = ""  # In a tournament, the two seats' places, as in 1v3.
    names: tuple[str, ...] = ()  # In a tournament, what the transcripts call the seats.
    gauntlet: bool = False  # Whether its tournament is a gauntlet.
    withdrawn: frozenset[int] = frozenset()  # The players that forfeit without being asked.

    def __post_init__(self) -> None:
        for rules in {each.rules for each in self.recordings} or {self.rules}:
            hand_size(rules, len(self.seats))
        if HUMAN in self.seats:
            raise SetupError("a simulation is between bots; to play yourself, use rummy play")
        if not 1 <= self.games <= MAX_GAMES:
            raise SetupError(f"games must be 1 to {MAX_GAMES}, not {self.games}")
        if not LEAST_MOVE_TIMEOUT <= self.move_timeout <= MOST_MOVE_TIMEOUT:
            limits = f"{LEAST_MOVE_TIMEOUT} to {MOST_MOVE_TIMEOUT} seconds"
            raise SetupError(f"move_timeout must be {limits}, not {self.move_timeout}")
        check_names_differ(self.seats, [player.name for player in self.players])

    @property
    def players(self) -> list[Player]:
        return list(map(Player, self.names, self.seats)) or name_players(self.seats)

    @property
    def rotations(self) -> int:
        return -(-self.games // len(self.seats))

    @property
    def repeats_games(self) -> bool:
        """Whether a rotation seats the same table twice, with bots that use no chance."""
        seats = self.seats
        is_periodic = any(seats == seats[at:] + seats[:at] for at in range(1, len(seats)))
        return is_periodic and not any(map(uses_chance, seats))

    def file_stem(self, game_number: int) -> str:
        label = f"-{self.label}" if self.label else ""
        return f"seed{self.seed}{label}-game{game_number:06}"

    def batch(self, rotations: range) -> "Batch":
        """A batch travels to a worker, so it carries only the recordings that it needs."""
        known = self.recordings
        needed = [known[rotation % len(known)] for rotation in rotations] if known else []
        return Batch(replace(self, recordings=()), rotations, needed)


class Batch(NamedTuple):
    match: Match
    rotations: range
    recordings: list[Recording]  # One for each rotation, or none.


class Forfeit(NamedTuple):
    player: int
    cause: str
    transcript: str
    traceback: str = ""


class Thinking(NamedTuple):
    seconds: float
    turns: int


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
    thinking: list[Thinking]  # Empty for a game that was not timed.
    forfeit: Forfeit | None


class BatchResult(NamedTuple):
    rotations: list[list[GameResult]]
    seconds: float
    failure: BotError | None  # A failure ends the batch, after the rotations that were finished.


def count_timeouts(in_a_row: list[int], rotation: list[GameResult]) -> None:
    """Add to each player's timeouts. A game that is played to its end clears them.

    A player that has reached the limit stays there, and is withdrawn after that rotation.
    """
    for game in rotation:
        if game.forfeit is None:
            in_a_row[:] = [count if count >= MOST_TIMEOUTS_IN_A_ROW else 0 for count in in_a_row]
        elif game.forfeit.cause.startswith(TIMED_OUT):
            in_a_row[game.forfeit.player] += 1


def withdrawn_players(timeouts_in_a_row: list[int]) -> frozenset[int]:
    counts = enumerate(timeouts_in_a_row)
    return frozenset(player for player, count in counts if count >= MOST_TIMEOUTS_IN_A_ROW)


def usual_games(seats: Sequence[Kind]) -> int:
    return 100 if any(is_slow(kind) for kind in seats if level_of(kind)) else 1000


def read_recordings(
    path: Path, players: int, rules_for: Callable[[Rules], Rules]
) -> tuple[Recording, ...]:
    """The deals of a transcript, or of each in a folder. `rules_for` may change their rules."""
    from rummy_cli.transcript.reader import read_file, transcripts_in  # Few matches need these.

    recordings = []
    for file in transcripts_in(path) if path.is_dir() else [path]:
        game = read_file(file).game
        rules, deals = rules_for(game.rules), [played.deal() for played in game.rounds]
        try:
            check_recorded_deals(deals, rules, players)
        except SetupError as error:
            raise SetupError(f"{file}: {error}") from None
        winner = game.winner
        who = "unfinished" if winner is None else f"{as_subject(game.names()[winner])} won"
        totals = "-".join(map(str, game.totals))
        recordings.append(Recording(str(file), rules, deals, f"{who} {totals}"))
    return tuple(recordings)


def seat_of(player: int, game_number: int, players: int) -> int:
    """Where a player sits, from 0. Each game of a rotation moves everyone on one seat."""
    return (player + game_number - 1) % players
