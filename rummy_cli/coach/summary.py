"""The reviews of many games, added up by player. Players are told apart by their names."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rummy_cli.coach.decision_rows import judged_decision
from rummy_cli.coach.decisions import winner_of
from rummy_cli.coach.grades import Grade
from rummy_cli.coach.habits import Habit, MistakeKind, total_habits
from rummy_cli.coach.review import Brief, review
from rummy_cli.support.errors import RummyError, SetupError
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.tags import is_finished


class WorstMistake(NamedTuple):
    """Where a player's worst mistake is. These compare by severity, which comes first."""

    severity: float  # Its cost in points.
    grade: Grade
    position: str


@dataclass
class PlayerSummary:
    """One player's totals over some games."""

    games: int = 0
    won: int = 0
    decisions: int = 0
    lost: float = 0.0  # The winning chance that the decisions gave up, in all.
    luck: float = 0.0  # The sum of each game's luck.
    rounds: int = 0
    given_away: float = 0.0  # The points that the decisions cost, in all.
    mistakes: Counter[MistakeKind] = field(default_factory=Counter)
    # The points that each kind of mistake cost.
    cost: defaultdict[MistakeKind, float] = field(default_factory=partial(defaultdict, float))
    worst: WorstMistake | None = None
    habits: list[Habit] = field(default_factory=list)

    def merge(self, other: "PlayerSummary") -> None:
        """Add another summary of the same player to this one."""
        self.games += other.games
        self.won += other.won
        self.decisions += other.decisions
        self.lost += other.lost
        self.luck += other.luck
        self.rounds += other.rounds
        self.given_away += other.given_away
        self.mistakes += other.mistakes
        self.habits = total_habits(self.habits + other.habits)
        for kind, cost in other.cost.items():
            self.cost[kind] += cost
        self.worst = max(filter(None, (self.worst, other.worst)), default=None)

    @property
    def error_rate(self) -> float:
        """The winning chance that an average decision gave up."""
        return self.lost / max(1, self.decisions)

    @property
    def cost_a_round(self) -> float:
        """The points that the decisions cost in an average round."""
        return self.given_away / max(1, self.rounds)

    @property
    def costliest_kind(self) -> MistakeKind | None:
        """The kind of mistake that cost the most points, or None if none was made."""
        return max(self.cost, key=self.cost.__getitem__, default=None)


@dataclass
class Summary:
    """The totals of some games, with each player's under their name."""

    games: int = 0
    players: dict[str, PlayerSummary] = field(default_factory=dict)
    errors: list[RummyError] = field(default_factory=list)  # One for each file that did not read.
    unfinished: int = 0  # The games that were neither won nor resigned.

    def merge(self, other: "Summary") -> None:
        """Add the summary of some other games to this one."""
        self.games += other.games
        self.unfinished += other.unfinished
        self.errors += other.errors
        for name, player in other.players.items():
            self.players.setdefault(name, PlayerSummary()).merge(player)


def summarise(
    files: list[str], jobs: int, progress: Callable[[int, int], None], brief: Brief
) -> Iterator[tuple[Summary, list[dict[str, object]]]]:
    """Review the files in up to `jobs` processes. A bad file does not stop the others.

    Yield each one's summary, and for a review in full, a CSV row for each decision.
    """
    # It is slow to load, and one game needs none.
    from rummy_cli.support.process_pool import map_with_progress

    return map_with_progress(partial(_summary_of, brief=brief), files, jobs, progress)


def _summary_of(file: str, brief: Brief) -> tuple[Summary, list[dict[str, object]]]:
    """Review one file. If it cannot be read, the summary holds only the error."""
    try:
        transcript = read_file(file)
        game, found = transcript.game, review(transcript, brief=brief)
    except SetupError as error:
        return Summary(errors=[RummyError(f"{file}: {error}")]), []
    except RummyError as error:
        return Summary(errors=[error]), []
    summary, names = Summary(games=1, unfinished=int(not is_finished(game))), game.names()
    for seat in game.known_seats() if brief.seat is None else found.seats:
        own = found.seat(seat)
        player = PlayerSummary(1, int(winner_of(game) == seat), own.decisions, own.lost, own.luck)
        player.habits, player.rounds, player.given_away = own.habits, len(game.rounds), own.cost
        for each in found.findings_of(seat):
            if mistake := each.mistake:
                position = each.decision.position_in(file)
                worst = WorstMistake(mistake.severity, mistake.grade, position)
                player.worst = max(worst, player.worst or worst)
                player.mistakes[mistake.kind] += 1
                player.cost[mistake.kind] += each.cost
        summary.merge(Summary(0, {names[seat]: player}))
    findings = found.findings_asked_for() if brief.in_full else []
    return summary, [judged_decision(file, each).as_row(names) for each in findings]
