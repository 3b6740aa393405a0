"""The daily deals: five against Normal, the same for everybody on one day, judged by the coach."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.rng import derived_seed
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.record import DAILY, DailyEntry, NullRecord, Record
from rummy_cli.storage.results import counted_day
from rummy_cli.storage.saved_games import SavedGame, readable_games, saved_paths
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

if TYPE_CHECKING:  # `coach.review` loads numpy, which playing the deals does not need.
    from rummy_cli.coach.review import DailyResult, Finding

# No release may change these three, or friends would be dealt different cards on the same day.
_SEED_OF_SEEDS = 20_261_229
_RULES = Rules(deals=5)
_OPPONENT = Kind("normal")

_COMPARED_LEVELS = ("normal", "hard", "expert")
_LONG_GAME = 1000  # With this target the levels play each deal for its points, as the person does.


class DailyScore(NamedTuple):
    """The figures of a finished daily, for its last screen."""

    day: date
    given_away: float  # The points that the person's decisions gave away, a deal.
    real_points: tuple[int, int]  # The person's total, and then Normal's.
    levels_points: dict[str, tuple[int, int]]  # The same, with each level in the person's seat.
    costliest: "Finding | None"  # The decision that gave most away, if any gave something.
    why_uncounted: str | None  # None if this attempt is the one that counts for its day.
    streak: int  # How many days in a row have a daily that counts.


class DailyHistory(NamedTuple):
    """A player's dailies that count."""

    given_away: dict[date, float]  # The points a deal on each day, oldest first.
    outdated: set[date]  # The days whose figure is an earlier coach's, since the save is gone.
    streak: int  # How many days in a row have one, up to today or to yesterday.


def daily_game(day: date, names: Sequence[str] = ()) -> GameLoop:
    """Seat a person against Normal, and deal the first of that day's deals."""
    seed = derived_seed(_SEED_OF_SEEDS, day.toordinal())
    loop = start_game([HUMAN, _OPPONENT], _RULES, seed, names=names)
    tags.tag_daily(loop.game, day)
    return loop


def unfinished_daily(record: Record, day: date) -> SavedGame | None:
    """Find the attempt at that day's deals that was left unfinished, if there is one.

    An attempt at today's deals that was begun on an earlier day cannot count, and is passed over.
    """
    today, is_finished, counted_ids = date.today(), record.saves(), record.counted_ids()
    paths = [path for path in _saves_since(min(day, today), record) if not is_finished.get(path)]
    for path, game in readable_games(paths):
        is_over = tags.is_finished(game) or game.tags.get("id") in counted_ids
        is_preview = day == today and not (game.date or "").startswith(str(today))
        if tags.daily_date(game) == day and not is_over and not is_preview:
            return SavedGame(path, game)
    return None


def why_uncounted(game: GameState, record: Record) -> str | None:
    """Say why an attempt does not count as its day's daily, or return None if it does or can."""
    if isinstance(record, NullRecord):
        return "a script played it"
    if tags.is_assisted(game):
        return "you had a hint, the tutor or a takeback"
    if (day := counted_day(game)) is None:
        return "these are another day's deals"
    first_ids = {entry.day: entry.game_id for entry in record.dailies()}
    if first_ids.get(day) not in (None, game.tags.get("id")):
        return "only your first attempt of the day counts"
    return None


def score_daily(
    game: GameState, record: Record, on_progress: Callable[[int, int], None]
) -> DailyScore:
    """Judge a daily that has been played to its end. If it counts, store its points given away.

    Normal, Hard and Expert then play the same deals, for comparison.
    The game's result must be in the record already. `on_progress` counts up to 100.
    """
    day, seat = tags.daily_date(game), _own_seat(game)
    assert day is not None
    given_away, costliest = _judge(game, lambda done, total: on_progress(50 * done // total, 100))
    for entry in record.dailies():
        if entry.game_id == game.tags.get("id") and entry.given_away is None:
            record.keep_daily(entry._replace(given_away=given_away))
    tables = {level: _same_deals_for(level, game, seat) for level in _COMPARED_LEVELS}
    for number in range(1, len(game.rounds) + 1):
        for loop in tables.values():
            _play_deal(loop)
        on_progress(50 + 50 * number // len(game.rounds), 100)
    return DailyScore(
        day,
        given_away,
        _own_and_others(game, seat),
        {level: _own_and_others(loop.game, seat) for level, loop in tables.items()},
        costliest,
        why_uncounted(game, record),
        daily_history(record).streak,
    )


def daily_history(record: Record) -> DailyHistory:
    """Return the dailies that count. One that the present coach has not judged is judged now."""
    given_away, outdated, judged = {}, set(), record.judged_ids(DAILY)
    for entry in record.dailies():
        day = date.fromisoformat(entry.day)
        points = entry.given_away if entry.game_id in judged else _judge_late(entry, record)
        if points is None and (points := entry.given_away) is not None:
            outdated.add(day)
        if points is not None:
            given_away[day] = points
    return DailyHistory(given_away, outdated, _streak(given_away.keys(), date.today()))


def _saves_since(day: date, record: Record) -> list[Path]:
    """List the saves that were changed on that day or later, newest first."""
    return [path for path, at in saved_paths(record).items() if date.fromtimestamp(at) >= day]


def _streak(days: Container[date], today: date) -> int:
    """Count the days that run without a gap up to today, or to yesterday if today has none."""
    last, streak = today if today in days else today - timedelta(1), 0
    while last - timedelta(streak) in days:
        streak += 1
    return streak


def _own_seat(game: GameState) -> int:
    """Return the first human seat, or 0 if there is none."""
    return min(game.human_seats(), default=0)


def _judge(game: GameState, on_progress: Callable[[int, int], None]) -> "DailyResult":
    """Have the coach judge the person's decisions in a daily."""
    from rummy_cli.coach.review import judge_daily

    return judge_daily(read_text(game_text(game)), _own_seat(game), on_progress)


def _judge_late(entry: DailyEntry, record: Record) -> float | None:
    """Judge and store a daily whose result was never shown. None if it was resigned, or is lost."""
    day = date.fromisoformat(entry.day)
    saves = saved_paths(record).items()
    paths = [path for path, at in saves if 0 <= (date.fromtimestamp(at) - day).days <= 1]
    for _, game in readable_games(paths):
        if game.tags.get("id") == entry.game_id and game.winner is not None:
            given_away = _judge(game, lambda done, total: None).given_away
            record.keep_daily(entry._replace(given_away=given_away))
            return given_away
    return None


def _same_deals_for(level: str, game: GameState, seat: int) -> GameLoop:
    """Return a new game of the same deals, in which a level has that seat and Normal any other."""
    kinds = [Kind(level) if at == seat else _OPPONENT for at in range(len(game.players))]
    rules = replace(game.rules, target=_LONG_GAME, deals=None)
    return start_game(kinds, rules, game.seed or 0, [played.deal() for played in game.rounds])


def _play_deal(loop: GameLoop) -> None:
    """Let the bots play one whole deal."""
    if loop.game.needs_deal():
        loop.deal()
    loop.finish_round()


def _own_and_others(game: GameState, seat: int) -> tuple[int, int]:
    """Return a seat's total, and its opponent's."""
    return game.totals[seat], sum(game.totals) - game.totals[seat]
