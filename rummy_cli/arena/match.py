"""What a match is, and what comes back from each of its games.

A match is a number of games between the same bots. A rotation is one sequence of deals, played
once with each bot in each seat, and a batch is some rotations that one process plays in a row. A
bot's "player" number is its place on the command line, from 0, wherever it sits in a game.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from rummy_cli.bots.roster import is_slow, level_of
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.seating.game_setup import check_names_differ, check_recorded_deals, name_players
from rummy_cli.seating.seats import DEFAULT_MOVE_TIMEOUT, TIMED_OUT
from rummy_cli.support.errors import BotError, SetupError
from rummy_cli.support.wording import as_subject

MAX_GAMES = 100_000_000
LEAST_MOVE_TIMEOUT, MOST_MOVE_TIMEOUT = 0.01, 86_400
MOST_TIMEOUTS_IN_A_ROW = 4  # After this many, a bot forfeits the rest of its match.
# The cause of each forfeit by a bot that is no longer asked to play.
WITHDRAWN = f"was withdrawn from the match after {MOST_TIMEOUTS_IN_A_ROW} timeouts in a row"


class Recording(NamedTuple):
    """The deals of a saved game, for the bots to play again."""

    file: str  # The path of the transcript that they came from.
    rules: Rules
    deals: list[Deal]
    result: str  # How the recorded game stood at its end, such as "Ann won 104-37".


class Loan(NamedTuple):
    """One kind of decision that a match's first player leaves to another bot, for `--why`."""

    decision: str  # One of `DECISION_KINDS`.
    lender: Kind


@dataclass(frozen=True)
class Match:
    """The terms of a match: who plays, how many games, and under which seed and rules."""

    seats: tuple[Kind, ...]  # The bots, in command-line order.
    games: int  # How many games were asked for. See `games_to_play`.
    seed: int
    rules: Rules
    recordings: tuple[Recording, ...] = ()  # Deals to play in turn, in place of the seed's.
    keep_transcripts: bool = False  # Whether each game's result carries its transcript.
    move_timeout: float = DEFAULT_MOVE_TIMEOUT  # The seconds that a custom bot has for a move.
    recover: bool = False  # Whether a bot's failure forfeits only that game.
    # With --until-sure: the edge over a 50% win rate that the sequential test looks for.
    margin: float | None = None
    label: str = ""  # In a tournament, the places of its two entrants, as in 1v3. Otherwise empty.
    names: tuple[str, ...] = ()  # In a tournament, what the transcripts call the seats.
    # Whether its tournament plays only the first entrant against each of the rest.
    gauntlet: bool = False
    # The players that timed out too often, and now forfeit every game unasked.
    withdrawn: frozenset[int] = frozenset()
    loan: Loan | None = None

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
        """The bots with the names that transcripts give them, in command-line order."""
        if self.names:
            return [Player(name, kind) for name, kind in zip(self.names, self.seats, strict=True)]
        return name_players(self.seats)

    @property
    def bots(self) -> tuple[Kind, ...]:
        """Every bot that is asked for moves: the players', and then any lender."""
        return self.seats if self.loan is None else (*self.seats, self.loan.lender)

    @property
    def is_in_tournament(self) -> bool:
        return bool(self.label)

    @property
    def rotations(self) -> int:
        """How many rotations it takes to play at least the games that were asked for."""
        return math.ceil(self.games / len(self.seats))

    @property
    def games_to_play(self) -> int:
        """The number of games that was asked for, rounded up to whole rotations."""
        return self.rotations * len(self.seats)

    def recording_for(self, rotation: int) -> Recording | None:
        """Return the recording whose deals a rotation plays, if any. They repeat in turn."""
        return self.recordings[rotation % len(self.recordings)] if self.recordings else None

    def batch(self, rotations: range) -> "Batch":
        """Return these rotations as a batch for a worker, with only the recordings they need."""
        needed = [recording for recording in map(self.recording_for, rotations) if recording]
        return Batch(replace(self, recordings=()), rotations, needed)


class Batch(NamedTuple):
    """Some rotations of a match, which one process plays in a row."""

    match: Match
    rotations: range
    recordings: list[Recording]  # One for each rotation, or none.


class Forfeit(NamedTuple):
    """A game that a player lost because its bot failed, under `--recover`."""

    player: int  # The bot's place on the command line, from 0.
    cause: str  # What the bot did, worded to follow "it", as in "timed out".
    transcript: str  # The game up to the failure. Empty if that came before the deal.
    traceback: str = ""


class ThinkingTime(NamedTuple):
    """How long a bot took to choose its moves in one game, and over how many turns."""

    seconds: float
    turns: int


class GameResult(NamedTuple):
    """What came of one game. Its lists are by player, wherever the players sat."""

    number: int  # The game's number in its match, from 1.
    seed: int  # The seed of its deals.
    winner: int  # The player who won.
    totals: list[int]  # The final scores.
    rounds_won: list[int]
    rummies: list[int]  # How many rounds each won by going rummy.
    rounds: int
    turns: int
    blocks: int  # How many rounds ended because the stock ran out.
    stalemates: int  # How many rounds ended because nobody could or would lay a card.
    transcript: str  # Empty unless the match keeps transcripts.
    thinking: list[ThinkingTime]  # Empty for a game that was not timed.
    forfeit: Forfeit | None
    is_repeat: bool  # Whether it has the very moves of the game before it in its rotation.


Rotation = list[GameResult]  # The finished games of one rotation, in order.


class BatchResult(NamedTuple):
    """What came of playing a batch: its finished rotations, their time, and any bot's failure."""

    rotations: list[Rotation]
    seconds: float  # How long they took to play.
    failure: BotError | None  # The failure that cut the batch short, if any.


def count_timeouts(in_a_row: list[int], rotation: Rotation) -> None:
    """Update each player's count of timeouts in a row with a rotation's games.

    A game that is played to its end clears the counts, except those that have reached the limit.
    """
    for game in rotation:
        if game.forfeit is None:
            in_a_row[:] = [count if count >= MOST_TIMEOUTS_IN_A_ROW else 0 for count in in_a_row]
        elif game.forfeit.cause.startswith(TIMED_OUT):
            in_a_row[game.forfeit.player] += 1


def withdrawn_players(timeouts_in_a_row: list[int]) -> frozenset[int]:
    """Return the players that have timed out so often in a row that they forfeit from now on."""
    counts = enumerate(timeouts_in_a_row)
    return frozenset(player for player, count in counts if count >= MOST_TIMEOUTS_IN_A_ROW)


def default_games(seats: Sequence[Kind]) -> int:
    """Return a match's length without `--games`: 1000 games, or 100 with a slow level (Expert)."""
    has_slow_level = any(level_of(kind) and is_slow(kind) for kind in seats)
    return 100 if has_slow_level else 1000


def read_recordings(
    path: Path, players: int, rules_for: Callable[[Rules], Rules]
) -> tuple[Recording, ...]:
    """Read the deals of a transcript, or of each one in a folder, for that many players.

    `rules_for` is given a file's own rules, and returns those to play its deals under.
    """
    from rummy_cli.transcript.reader import read_file, transcripts_in  # Few matches need these.

    recordings = []
    for file in transcripts_in(path) if path.is_dir() else [path]:
        game = read_file(file).game
        rules = rules_for(game.rules)
        deals = [played.deal() for played in game.rounds]
        try:
            check_recorded_deals(deals, rules, players)
        except SetupError as error:
            raise SetupError(f"{file}: {error}") from None
        winner = game.winner
        who = "unfinished" if winner is None else f"{as_subject(game.names()[winner])} won"
        seats = sorted(range(players), key=lambda seat: seat != winner)  # The winner's first.
        totals = "-".join(str(game.totals[seat]) for seat in seats)
        recordings.append(Recording(str(file), rules, deals, f"{who} {totals}"))
    return tuple(recordings)


def seat_of(player: int, game_number: int, players: int) -> int:
    """Return where a player sits in a game of a match. Each game moves everybody on one seat.

    `player` and the seat count from 0, and `game_number` from 1.
    """
    return (player + game_number - 1) % players
