"""What some bots would have done at each recorded decision, and what their differences cost."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from random import Random
from typing import NamedTuple

from rummy_cli.bots.borrowing import DISCARDING, DRAWING, LAYING, bot_play
from rummy_cli.coach.coach import Coach
from rummy_cli.coach.decision_rows import FIRST_COLUMNS, ComparedDecision, recorded_fields
from rummy_cli.coach.decisions import Decision, cards_laid, decisions, same_play
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import LAYOFF, MELD, Move, cards_of, play_text
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.seating.seats import BotSeats
from rummy_cli.support.errors import BotError, RummyError, SetupError, TranscriptError
from rummy_cli.support.wording import quoted
from rummy_cli.transcript.positions import Place
from rummy_cli.transcript.reader import Transcript, read_file

PLAYED = "played"  # What a lone level is compared with: the plays of the recording.
# The coach prices about this many differences of each kind, and at least one from each game.
_PRICED = 300
_COSTLIEST_KEPT = 3


class Comparison(NamedTuple):
    """A recorded decision, beside what some bots would have played there."""

    decision: Decision
    plays: dict[str, list[Move]]  # By each bot's name.

    def agreements(self) -> list[bool]:
        """Say for each bot whether it would have made the play that was made."""
        return [same_play(play, self.decision.played) for play in self.plays.values()]

    def play_of(self, name: str) -> list[Move]:
        """Return the named bot's play, or for PLAYED the recording's."""
        return self.plays.get(name, self.decision.played)

    def public(self, file: str) -> ComparedDecision:
        """Return this in the form that programs are given."""
        levels = {name: play_text(play) for name, play in self.plays.items()}
        return ComparedDecision(**recorded_fields(file, self.decision), levels=levels)


class Difference(NamedTuple):
    """A way in which two bots can differ: their names, and the kind of decision."""

    first: str
    second: str
    decision: str


class PricedPosition(NamedTuple):
    """A position in which two bots differ. These compare by the gap, which comes first."""

    points: float  # How much better the coach thinks the better play.
    position: str
    better: str  # The name of the bot with that play, and the play.
    worse: str


@dataclass
class Tally:
    """How often some bots differ in a number of games, and what the coach thinks that is worth."""

    games: int = 0
    decisions: int = 0
    counts: Counter[Difference] = field(default_factory=Counter)
    # The second bot's gain on the first, over all such differences, as estimated from those priced.
    points: defaultdict[Difference, float] = field(default_factory=partial(defaultdict, float))
    priced: int = 0  # How many of the differences the coach has priced.
    costliest: list[PricedPosition] = field(default_factory=list)

    def merge(self, other: "Tally") -> None:
        """Add the tally of some other games to this one."""
        self.games += other.games
        self.decisions += other.decisions
        self.counts += other.counts
        self.priced += other.priced
        for difference, points in other.points.items():
            self.points[difference] += points
        by_name = {each.position: each for each in sorted(self.costliest + other.costliest)}
        self.costliest = sorted(by_name.values(), reverse=True)[:_COSTLIEST_KEPT]

    def mean_points(self, difference: Difference) -> float:
        """Return what the second bot's play is worth above the first's, where they so differ."""
        return self.points[difference] / max(1, self.counts[difference])


class FileTally(NamedTuple):
    """What came of comparing bots on one file."""

    tally: Tally
    rows: list[dict[str, object]]  # For a CSV, if they were asked for.
    error: RummyError | None = None  # Why the file could not be read.


def check_bots(kinds: Sequence[Kind]) -> None:
    """Raise SetupError unless these are bots, with names that can each head a column."""
    names = [kind.label for kind in kinds]
    if HUMAN in kinds or not kinds:
        raise SetupError("a person cannot be compared: name levels or bots")
    for name in names:
        if names.count(name) > 1 or name in FIRST_COLUMNS:
            raise SetupError(f"the name {quoted(name)} is taken: choose another")


def compare(
    transcript: Transcript, kinds: Sequence[Kind], only: Place | None = None
) -> list[Comparison]:
    """Put each decision of a game to a fresh bot of each kind, as if it were that bot's first.

    With `only`, it is just the decision that is under way at that place.
    """
    found, names = [], [kind.label for kind in kinds]
    with BotSeats(kinds) as seats:
        for number, decision in enumerate(decisions(transcript)):
            if _is_cut_short(decision) or (only is not None and not _is_at(decision, only)):
                continue
            try:
                plays = {
                    name: bot_play(seats.bot(index, 0, number), decision.view)
                    for index, name in enumerate(names)
                }
            except BotError as error:
                error.add_note(f"It was asked about the decision on line {decision.line}.")
                raise
            found.append(Comparison(decision, plays))
    return found


def pairs_of(names: Sequence[str]) -> list[tuple[str, str]]:
    """List every pair of the named bots. A lone one is paired with what was played."""
    return list(combinations(names, 2)) or [(PLAYED, names[0])]


def tally_game(file: str, game: GameState, found: list[Comparison], games: int = 1) -> Tally:
    """Count one game's differences, and have the coach price its share, as one of `games`."""
    differing: dict[Difference, list[Comparison]] = defaultdict(list)
    for pair in pairs_of(list(found[0].plays)) if found else []:
        for each in found:
            if kind := _kind_of_difference(each, *pair):
                differing[Difference(*pair, kind)].append(each)
    total, coach, rng = Tally(1, len(found)), Coach(game), Random(len(found))
    for difference, alike in differing.items():
        sample = rng.sample(alike, min(len(alike), max(1, _PRICED // games)))
        prices = [_price(file, coach, each, difference) for each in sample]
        tally = Tally(counts=Counter({difference: len(alike)}), priced=len(sample))
        tally.points[difference] = sum(gain for gain, _ in prices) * len(alike) / len(sample)
        tally.costliest = [position for _, position in prices]
        total.merge(tally)
    return total


def tally_files(
    files: Sequence[str],
    kinds: Sequence[Kind],
    jobs: int,
    progress: Callable[[int, int], None],
    with_rows: bool,
) -> Iterator[FileTally]:
    """Compare the bots on each file in turn, in up to `jobs` processes."""
    from rummy_cli.support.process_pool import map_with_progress  # It is slow to load.

    work = partial(_tally_file, kinds=kinds, games=len(files), with_rows=with_rows)
    return map_with_progress(work, files, jobs, progress)


def _tally_file(file: str, kinds: Sequence[Kind], games: int, with_rows: bool) -> FileTally:
    """Compare the bots on one of so many games."""
    try:
        transcript = read_file(file)
        game, found = transcript.game, compare(transcript, kinds)
    except TranscriptError as error:
        return FileTally(Tally(), [], error)
    except BotError as error:
        error.add_note(f"That is in {file}.")
        raise
    names = game.names()
    rows = [each.public(file).as_row(names) for each in found] if with_rows else []
    return FileTally(tally_game(file, game, found, games), rows)


def _kind_of_difference(each: Comparison, first: str, second: str) -> str | None:
    """Return the first kind of decision in which two bots' plays differ, or None if in none."""
    one, other = each.play_of(first), each.play_of(second)
    if one == other or same_play(one, other):
        return None
    if not each.decision.view.has_drawn:
        return DRAWING
    return DISCARDING if cards_laid(one) == cards_laid(other) else LAYING


def _price(
    file: str, coach: Coach, each: Comparison, difference: Difference
) -> tuple[float, PricedPosition]:
    """Return what the second bot's play gains on the first's, in points, and the position."""
    weighing, names = coach.weigh(each.decision.view), difference[:2]
    first, second = (weighing.gap_to(each.play_of(name)).cost for name in names)
    plays = [f"{name}: {play_text(each.play_of(name))}" for name in names]
    better, worse = plays if first <= second else reversed(plays)
    position = each.decision.position_in(file)
    return first - second, PricedPosition(abs(first - second), position, better, worse)


def _is_at(decision: Decision, place: Place) -> bool:
    """Whether the next move at this place is one of the decision's."""
    moves_in = place.move_count - decision.move_index
    return decision.round_index == place.round_index and 0 <= moves_in < len(decision.played)


def _is_cut_short(decision: Decision) -> bool:
    """Whether the transcript stops in the middle of this turn, after a lay and before a discard."""
    ends_with_a_lay = decision.played[-1].kind in (MELD, LAYOFF)
    return ends_with_a_lay and cards_of(decision.played) != decision.view.hand_bits
