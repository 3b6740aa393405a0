"""The part of `rummy stats` that shows the rating, and how it has moved."""

import time

from rummy_cli.bots.roster import LEVELS
from rummy_cli.storage.rating import RatedGame
from rummy_cli.support.wording import counted
from rummy_cli.ui.drawing.chart import chart
from rummy_cli.ui.drawing.styled_text import Line, paragraphs

_FEWEST_GAMES_TO_CHART = 10  # Fewer show only luck.
_CHART_ROWS = 7
_LABEL_WIDTH = 8  # The columns to the left of the chart's marks.
_ROW_STEP = 25  # The ratings of the chart's rows are a multiple of this apart.
_RATINGS_TOLD = 10  # How many ratings take the chart's place in plain text.


def rating_json(games: list[RatedGame]) -> dict[str, object] | None:
    """Return the latest rating and the one after each game. None before the first rated game."""
    if not games:
        return None
    rating = games[-1].after
    return {
        "value": round(rating.value),
        "interval": rating.interval,
        "games": len(games),
        "nearest_level": rating.nearest_level,
        "course": [{"date": _day(game), "value": round(game.after.value)} for game in games],
    }


def rating_report(games: list[RatedGame], is_casual: bool, width: int, plain: bool) -> list[Line]:
    """State the rating and its range, and chart it once there are enough games."""
    if not games:
        command = "rummy rival --no-casual" if is_casual else "rummy rival"
        return paragraphs([f"You have no rating yet. To earn one: {command}"], width)
    rating = games[-1].after
    (low, high), level = rating.interval, rating.nearest_level
    title = f"Your rating: {rating.value:.0f}, from {counted(len(games), 'rated game')}."
    meaning = (
        f"It is likely between {low} and {high}. "
        f"The nearest level is {level.title()}, at {LEVELS[level].rating}."
    )
    lines = paragraphs([title], width, "bold") + paragraphs([meaning], width)
    if len(games) < _FEWEST_GAMES_TO_CHART:
        return lines
    if plain:
        told = ", ".join(f"{game.after.value:.0f}" for game in _thinned(games, _RATINGS_TOLD))
        return lines + paragraphs([f"Your rating since {_day(games[0])}: {told}."], width)
    return lines + _chart(_thinned(games, max(2, width - _LABEL_WIDTH - 1)), width)


def _thinned(games: list[RatedGame], most: int) -> list[RatedGame]:
    """Return at most so many of the games: the first, the last, and others evenly between them."""
    count = min(most, len(games))
    return [games[at * (len(games) - 1) // (count - 1)] for at in range(count)]


def _chart(games: list[RatedGame], width: int) -> list[Line]:
    """Plot the rating after each game as a star, with one column a game."""
    values = [game.after.value for game in games]
    bottom = round(min(values) / _ROW_STEP) * _ROW_STEP
    least_step = (max(values) - bottom) / (_CHART_ROWS - 0.5)  # Any less would need another row.
    step = _ROW_STEP * (1 + int(least_step / _ROW_STEP))
    rows = [round((value - bottom) / step) for value in values]
    top = max(rows)
    labels = [f"{bottom + row * step:6}" for row in range(top, -1, -1)]
    lines = chart([top - row for row in rows], labels)
    caption = f"Your rating game by game, from {_day(games[0])} to {_day(games[-1])}."
    return lines + paragraphs([caption], width, "faint")


def _day(game: RatedGame) -> str:
    """Return the local date on which the game was finished."""
    return time.strftime("%Y-%m-%d", time.localtime(game.entry.finished_at))
