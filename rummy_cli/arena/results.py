"""The running totals of a match. Its size does not grow with the number of games."""

from dataclasses import dataclass

from rummy_cli.arena import statistics
from rummy_cli.arena.match import GameResult, Match
from rummy_cli.engine.build_info import COMPILED
from rummy_cli.engine.rules_notation import rules_text


@dataclass
class PlayerResult:
    name: str
    histogram: list[int]
    wins: int = 0
    rounds_won: int = 0
    points: int = 0
    rummies: int = 0

    @property
    def win_rate(self) -> float:
        return statistics.win_rate(self.histogram)

    @property
    def interval(self) -> tuple[float, float]:
        return statistics.interval(self.histogram)


class MatchResult:
    def __init__(self, match: Match) -> None:
        self.seed = match.seed
        self.players = [
            PlayerResult(kind.text, [0] * (len(match.seats) + 1)) for kind in match.seats
        ]
        self.games = self.rounds = self.turns = self.blocks = self.stalemates = 0
        self.recordings = match.recordings
        self.wins_by_recording = [[0] * len(match.seats) for _ in match.recordings]
        self.rules = sorted({rules_text(each.rules) for each in match.recordings or [match]})
        self.verdict: statistics.Verdict | None = None  # Of a sequential test, on the first player.
        self.margin: float | None = None
        self.interrupted = False
        self.seconds = 0.0

    def add(self, rotation: list[GameResult]) -> None:
        winners = [game.winner for game in rotation]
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
        for game in rotation:
            self.games += 1
            self.rounds += game.rounds
            self.turns += game.turns
            self.blocks += game.blocks
            self.stalemates += game.stalemates

    def leader(self) -> int | None:
        """The player who is stronger than every other beyond doubt, if there is one."""
        if self.margin is not None:
            return {"stronger": 0, "weaker": 1}.get(self.verdict or "")
        for index, player in enumerate(self.players):
            others = (other for other in self.players if other is not player)
            if all(player.interval[0] > other.interval[1] for other in others):
                return index
        return None

    def elo(self) -> statistics.Elo | None:
        two_played = len(self.players) == 2 and self.games
        return statistics.elo(self.players[0].histogram) if two_played else None

    def as_json(self) -> dict[str, object]:
        """Nothing here depends on the clock, so that runs compare equal."""
        leader, elo = self.leader(), self.elo()
        return {
            "seed": self.seed,
            "games": self.games,
            "rounds": self.rounds,
            "turns": self.turns,
            "compiled": COMPILED,
            "players": [self._player_json(player) for player in self.players],
            "rules": self.rules,
            "blocks": self.blocks,
            "stalemates": self.stalemates,
            "stronger": None if leader is None else leader + 1,
            "elo": None if elo is None else {k: round(v, 1) for k, v in elo._asdict().items()},
            "sprt": None if self.margin is None else self.verdict or "undecided",
            "interrupted": self.interrupted,
            "recordings": [
                {"file": recording.file, "recorded": recording.result, "wins": wins}
                for recording, wins in zip(self.recordings, self.wins_by_recording, strict=True)
            ],
        }

    def _player_json(self, player: PlayerResult) -> dict[str, object]:
        return {
            "name": player.name,
            "wins": player.wins,
            "win_rate": player.win_rate,
            "interval": list(player.interval),
            "rounds_won": player.rounds_won,
            "points": player.points,
            "rummies": player.rummies,
        }
