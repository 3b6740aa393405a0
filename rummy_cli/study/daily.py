"""The daily deals: five against Normal, the same for everybody on one day, judged by the coach."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.rng import derived_seed
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.data_folder import path_at
from rummy_cli.storage.record import DAILY, DailyEntry, NullRecord, Record, Stage
from rummy_cli.storage.results import attempted_day, counted_day
from rummy_cli.storage.saved_games import SavedGame, readable_games, unfinished_games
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
    for saved in unfinished_games(record, Stage.DAILY):
        is_preview = day == date.today() and not attempted_day(saved.game)
        if tags.daily_date(saved.game) == day and not is_preview:
            return saved
    return None


def left_daily(record: Record) -> SavedGame | None:
    """Find an unfinished attempt that still counts, at the deals of any day but today."""
    for saved in unfinished_games(record, Stage.DAILY):
        if tags.daily_date(saved.game) not in (None, date.today()) and not why_uncounted(
            saved.game, record
        ):
            return saved
    return None


def first_attempt(record: Record, day: date) -> SavedGame | None:
    """Find the save of the attempt that used up that day, unless it is gone."""
    game_ids = {entry.game_id for entry in record.dailies() if entry.day == str(day)}
    return next(readable_games(map(path_at, record.places_by_game(game_ids).values())), None)


def why_uncounted(game: GameState, record: Record) -> str | None:
    """Say why an attempt does not count as its day's daily, or return None if it does or can."""
    if isinstance(record, NullRecord) or tags.is_scripted(game):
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
    _keep(record, game, None if why_uncounted(game, record) else given_away)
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
        streak_of(record.dailies()),
    )


def daily_history(
    record: Record, on_progress: Callable[[int, int], None] = lambda done, total: None
) -> DailyHistory:
    """Return the dailies that count. Those that the present coach has not judged are judged now."""
    unjudged = {each.game_id for each in record.dailies()} - record.judged_ids(DAILY)
    places = record.places_by_game(unjudged and unjudged & record.counted_ids())
    for done, (_, game) in enumerate(readable_games(map(path_at, places.values()))):
        on_progress(done, len(places))
        counts = game.winner is not None and counted_day(game)
        _keep(record, game, _judge(game, lambda done, total: None).given_away if counts else None)
    entries, judged = record.dailies(), record.judged_ids(DAILY)
    scored = {date.fromisoformat(each.day): each for each in entries if each.given_away is not None}
    return DailyHistory(
        {day: each.given_away or 0.0 for day, each in scored.items()},
        {day for day, each in scored.items() if each.game_id not in judged},
        streak_of(entries),
    )


def streak_of(entries: list[DailyEntry]) -> int:
    """Count the days in a row, up to today or to yesterday, whose daily has counted."""
    days = {date.fromisoformat(each.day) for each in entries if each.given_away is not None}
    return _streak(days, date.today())


def _keep(record: Record, game: GameState, given_away: float | None) -> None:
    """Store what the coach made of an attempt, if it is its day's first."""
    for entry in record.dailies():
        if entry.game_id == game.tags.get("id"):
            record.keep_daily(entry._replace(given_away=given_away))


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
