"""The reviews of many games, added up by player. Players are told apart by their names."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rummy_cli.coach.grades import Grade
from rummy_cli.coach.habits import Habit, MistakeKind, total_habits
from rummy_cli.coach.review import review
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import read_file


class WorstMistake(NamedTuple):
    severity: float
    grade: Grade
    file: str
    line: int


@dataclass
class PlayerSummary:
    games: int = 0
    won: int = 0
    decisions: int = 0
    lost: float = 0.0
    luck: float = 0.0
    mistakes: Counter[MistakeKind] = field(default_factory=Counter)
    cost: defaultdict[MistakeKind, float] = field(default_factory=partial(defaultdict, float))
    worst: WorstMistake | None = None
    habits: list[Habit] = field(default_factory=list)

    def merge(self, other: "PlayerSummary") -> None:
        self.games += other.games
        self.won += other.won
        self.decisions += other.decisions
        self.lost += other.lost
        self.luck += other.luck
        self.mistakes += other.mistakes
        self.habits = total_habits(self.habits + other.habits)
        for lesson, cost in other.cost.items():
            self.cost[lesson] += cost
        self.worst = max(filter(None, (self.worst, other.worst)), default=None)

    @property
    def error_rate(self) -> float:
        return self.lost / max(1, self.decisions)

    @property
    def costliest_lesson(self) -> MistakeKind | None:
        return max(self.cost, key=self.cost.__getitem__, default=None)


@dataclass
class Summary:
    games: int = 0
    players: dict[str, PlayerSummary] = field(default_factory=dict)
    errors: list[RummyError] = field(default_factory=list)  # One for each file that did not read.
    unfinished: int = 0

    def merge(self, other: "Summary") -> None:
        self.games += other.games
        self.unfinished += other.unfinished
        self.errors += other.errors
        for name, player in other.players.items():
            self.players.setdefault(name, PlayerSummary()).merge(player)


def summarise(files: list[Path], jobs: int, progress: Callable[[int, int], None]) -> Summary:
    """Review the files in up to `jobs` processes. A bad file does not stop the others."""
    from rummy_cli.support.process_pool import (
        map_in_processes,  # Slow to load, and one game needs none.
    )

    summary = Summary()
    with map_in_processes(_summary_of, files, jobs) as summaries:
        for done, each in enumerate(summaries, 1):
            summary.merge(each)
            progress(done, len(files))
    return summary


def _summary_of(file: Path) -> Summary:
    try:
        transcript = read_file(file)
    except RummyError as error:
        return Summary(errors=[error])
    game, found = transcript.game, review(transcript)
    summary = Summary(games=1, unfinished=int(game.winner is None))
    for seat in game.known_seats():
        own = found.seat(seat)
        player = PlayerSummary(1, int(game.winner == seat), own.decisions, own.lost, own.luck)
        player.habits = own.habits
        for each in found.findings:
            if (mistake := each.mistake) and each.decision.seat == seat:
                worst = WorstMistake(mistake.severity, mistake.grade, str(file), each.decision.line)
                player.worst = max(worst, player.worst or worst)
                player.mistakes[mistake.kind] += 1
                player.cost[mistake.kind] += each.loss
        summary.merge(Summary(0, {game.names()[seat]: player}))
    return summary
