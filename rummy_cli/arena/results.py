"""The running totals of a match, which take no more memory as its games go on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rummy_cli.arena import statistics
from rummy_cli.arena.match import WITHDRAWN, Forfeit, Match, Rotation, count_timeouts, seat_of
from rummy_cli.engine.scoring import seat_number
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.support.machine import COMPILED

_MOST_REASONS_A_PLAYER = 5  # Further causes of forfeit are counted together, under this one:
_OTHER_REASONS = "failed in other ways"
# The attributes of a MatchResult that a checkpoint keeps as they are.
_SAVED_FIELDS = (
    "games",
    "rounds",
    "turns",
    "blocks",
    "stalemates",
    "seat_histograms",
    "wins_by_recording",
    "timeouts_in_a_row",
    "verdict",
    "identical",
    "seconds",
)


@dataclass
class PlayerResult:
    """One player's totals in a match."""

    name: str
    histogram: list[int]  # In how many rotations it won 0, 1, 2... games.
    wins_by_seat: list[int]  # How many games it won from each seat.
    wins: int = 0
    rounds_won: int = 0
    points: int = 0  # The sum of its final scores.
    rummies: int = 0  # How many rounds it won by going rummy.
    forfeits: int = 0  # How many games it lost because its bot failed.
    thinking_seconds: float = 0.0  # How long it thought in the games that were timed.
    timed_turns: int = 0  # How many turns it took in those games.

    @property
    def rotations(self) -> int:
        """How many rotations it has played, and so how many games in each seat."""
        return sum(self.histogram)

    @property
    def win_rate(self) -> float:
        return statistics.win_rate(self.histogram)

    @property
    def win_rate_by_seat(self) -> list[float]:
        """The share of its games that it won in each seat."""
        return [wins / max(1, self.rotations) for wins in self.wins_by_seat]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of its win rate."""
        return statistics.interval(self.histogram)

    @property
    def interval_by_seat(self) -> list[tuple[float, float]]:
        """The 95% interval of its win rate in each seat, where its games are independent."""
        return [statistics.interval([self.rotations - wins, wins]) for wins in self.wins_by_seat]

    @property
    def seconds_a_turn(self) -> float | None:
        """Its mean thinking time for a turn, or None if no game was timed."""
        return self.thinking_seconds / self.timed_turns if self.timed_turns else None


@dataclass
class ForfeitReason:
    """One cause for which a player forfeited games, with their count."""

    player: int  # The bot's place on the command line, from 0.
    cause: str  # What the bot did, worded to follow "it", as in "timed out".
    first_game: int  # The number of the first game that was forfeited for it.
    games: int = 0  # How many games were forfeited for it in all.


class Borrowed(NamedTuple):
    """How the second bot did against itself, with one kind of decision made by the first."""

    decision: str  # "draw", "lay" or "discard".
    win_rate: float
    interval: tuple[float, float]


class MatchResult:
    """The totals of a match so far. `players` has each bot's own, in command-line order."""

    def __init__(self, match: Match) -> None:
        size = len(match.seats)
        self.seed, self._match = match.seed, match
        self.players = [
            PlayerResult(kind.label, [0] * (size + 1), [0] * size) for kind in match.seats
        ]
        self.forfeit_reasons: list[ForfeitReason] = []
        self.timeouts_in_a_row = [0] * size  # By player.
        self.games = self.rounds = self.turns = self.blocks = self.stalemates = 0
        # For each seat, how many rotations it won 0, 1, 2... games of, whoever sat there.
        self.seat_histograms = [[0] * (size + 1) for _ in match.seats]
        self.recordings = match.recordings
        # For each recording, how many games each player won on its deals.
        self.wins_by_recording = [[0] * size for _ in match.recordings]
        # The rules as text. Recordings may bring several sets of them.
        self.rules = sorted({rules_text(each.rules) for each in match.recordings or [match]})
        # What the sequential test (`--until-sure`) has decided of the first player, if anything.
        self.verdict: statistics.Verdict | None = None
        self.margin, self.recover = match.margin, match.recover
        self.identical = False  # Whether in every rotation the bots made the same moves.
        self.why: list[Borrowed] = []  # What each kind of decision earns, if that was asked.
        self.interrupted = False  # Whether Ctrl-C stopped the match.
        self.seconds = 0.0  # How long it has run, by the clock.

    @property
    def is_complete(self) -> bool:
        """Whether every game has been played, or the sequential test has decided."""
        return self.verdict is not None or self.games >= self._match.games

    def add(self, rotation: Rotation) -> None:
        """Add a finished rotation to the totals, and update the verdict under `--until-sure`."""
        is_alike = all(game.is_repeat for game in rotation[1:])
        self.identical = is_alike and (self.identical or not self.games)
        winners = [game.winner for game in rotation]
        seats = [seat_of(game.winner, game.number, len(rotation)) for game in rotation]
        for seat, histogram in enumerate(self.seat_histograms):
            histogram[seats.count(seat)] += 1
        for index, player in enumerate(self.players):
            wins = winners.count(index)
            player.histogram[wins] += 1
            player.wins += wins
            if self.recordings:
                recording = self.games // len(rotation) % len(self.recordings)
                self.wins_by_recording[recording][index] += wins
            for game in rotation:
                player.rounds_won += game.rounds_won[index]
                player.points += game.totals[index]
                player.rummies += game.rummies[index]
        for game, seat in zip(rotation, seats, strict=True):
            self.games += 1
            self.rounds += game.rounds
            self.turns += game.turns
            self.blocks += game.blocks
            self.stalemates += game.stalemates
            self.players[game.winner].wins_by_seat[seat] += 1
            for player, thinking in zip(self.players, game.thinking, strict=False):
                player.thinking_seconds += thinking.seconds
                player.timed_turns += thinking.turns
            if game.forfeit is not None:
                self._add_forfeit(game.forfeit, game.number)
        if self.recover:
            count_timeouts(self.timeouts_in_a_row, rotation)
        if self.margin is not None:
            self.verdict = statistics.sequential_test(self.players[0].histogram, self.margin)

    def _add_forfeit(self, forfeit: Forfeit, number: int) -> None:
        """Count the forfeit of game `number` under its player and its cause."""
        self.players[forfeit.player].forfeits += 1
        known = {each.cause: each for each in self.forfeit_reasons if each.player == forfeit.player}
        is_listed = forfeit.cause in (*known, WITHDRAWN) or len(known) < _MOST_REASONS_A_PLAYER
        cause = forfeit.cause if is_listed else _OTHER_REASONS
        if cause not in known:
            known[cause] = ForfeitReason(forfeit.player, cause, number)
            self.forfeit_reasons.append(known[cause])
        known[cause].games += 1

    def state(self) -> dict[str, object]:
        """Return all that has been counted, as JSON for a checkpoint."""
        return {name: getattr(self, name) for name in _SAVED_FIELDS} | {
            "players": [vars(each) for each in self.players],
            "forfeit_reasons": [vars(each) for each in self.forfeit_reasons],
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Replace the totals with those that `state()` gave earlier."""
        for name in _SAVED_FIELDS:
            setattr(self, name, state[name])
        self.players = [PlayerResult(**each) for each in state["players"]]
        self.forfeit_reasons = [ForfeitReason(**each) for each in state["forfeit_reasons"]]

    def leader(self) -> int | None:
        """Return the index of the player who is clearly the strongest, or None if nobody is.

        Under `--until-sure` the sequential test decides. Otherwise the 95% interval of that
        player's win rate must lie above everybody else's.
        """
        if self.margin is not None:
            return {"stronger": 0, "weaker": 1}.get(self.verdict or "")
        for index, player in enumerate(self.players):
            others = (other for other in self.players if other is not player)
            if all(player.interval[0] > other.interval[1] for other in others):
                return index
        return None

    def elo(self) -> statistics.EloDifference | None:
        """Return the first player's lead in Elo, or None unless two players have played a game."""
        if len(self.players) != 2 or not self.games:
            return None
        return statistics.elo(self.players[0].histogram)

    def as_json(self, timing: bool = False) -> dict[str, object]:
        """Return what `rummy simulate --json` prints. Only `timing` adds figures that vary."""
        elo = self.elo()
        why = [each._asdict() | {"interval": list(each.interval)} for each in self.why]
        return {
            "seed": self.seed,
            "games": self.games,
            "rounds": self.rounds,
            "turns": self.turns,
            "compiled": COMPILED,
            "players": [self._player_json(index, timing) for index in range(len(self.players))],
            "rules": self.rules,
            "blocks": self.blocks,
            "stalemates": self.stalemates,
            "stronger": seat_number(self.leader()),
            "elo": None if elo is None else _elo_json(elo),
            "sprt": None if self.margin is None else self.verdict or "undecided",
            "identical": self.identical,
            **({"why": why} if why else {}),
            "interrupted": self.interrupted,
            "complete": self.is_complete,
            "recordings": [
                {"file": recording.file, "recorded": recording.result, "wins": wins}
                for recording, wins in zip(self.recordings, self.wins_by_recording, strict=True)
            ],
        }

    def _player_json(self, index: int, timing: bool) -> dict[str, object]:
        """Return one entry of the report's `players`."""
        player = self.players[index]
        report: dict[str, object] = {
            "name": player.name,
            "wins": player.wins,
            "win_rate": player.win_rate,
            "interval": list(player.interval),
            "rounds_won": player.rounds_won,
            "points": player.points,
            "rummies": player.rummies,
            "win_rate_by_seat": player.win_rate_by_seat,
            "interval_by_seat": list(map(list, player.interval_by_seat)),
        }
        if self.recover:
            report["forfeits"] = player.forfeits
            report["forfeit_reasons"] = [
                {"reason": each.cause, "games": each.games, "first_game": each.first_game}
                for each in self.forfeit_reasons
                if each.player == index
            ]
        if timing:
            report["seconds_a_turn"] = player.seconds_a_turn
        return report


def _elo_json(elo: statistics.EloDifference) -> dict[str, object]:
    """Return an Elo difference as the JSON report has it, rounded to one decimal place."""
    figures = {"difference": round(elo.difference, 1), "error": round(elo.error, 1)}
    return {**figures, "interval": [round(end, 1) for end in elo.interval]}
