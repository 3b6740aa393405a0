"""The reports of the daily deals: the last screen of one, and their part of `rummy stats`."""

from datetime import date
from statistics import fmean
from typing import TYPE_CHECKING

from rummy_cli.coach.daily_scale import MARKS, suggested_rating
from rummy_cli.notation.marks import marked_play
from rummy_cli.study.daily import DailyHistory, DailyScore
from rummy_cli.support.wording import counted, listed
from rummy_cli.ui.drawing.chart import chart
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs

if TYPE_CHECKING:  # `coach.review` loads numpy, which `stats` seldom needs.
    from rummy_cli.coach.review import Finding

_MOST_ROWS = 19  # The last screen gives up its blank rows rather than be longer than this.
_WORST_ON_SCALE = 35  # The scale and the chart end at this many points a deal.
_SCALE_WIDTH = 63
_CHART_ROWS = 8  # One for every five points, from 0.
_LABEL_WIDTH = 5  # The columns to the left of the chart's marks.
_LEVEL_WIDTH = 14  # The columns to the right of them, where the levels are named.
_DAYS_TOLD = 7  # How many dailies take the chart's place in plain text.
_DAYS_RATED = 14  # The suggested rating is of the latest dailies, so that it follows a learner.


def daily_report(score: DailyScore, file_word: str, width: int, plain: bool) -> list[Line]:
    """Draw the last screen of a daily, in at most 19 rows if the width is 79 or more.

    `file_word` is what names the game on a command line, such as `last`. It is empty if the game
    was not saved.
    """
    title = f"Daily {score.day}: you gave away {score.given_away:.1f} points a deal."
    meaning = "That is what your decisions cost, whatever cards came. Lower is better."
    lines = [
        *paragraphs([title], width, "bold"),
        *paragraphs([meaning], width, "faint"),
        *(_scale_in_words(width) if plain else _scale(score.given_away, width)),
        [],
        *_real_points(score, width, plain),
        [],
        *_costliest(score.costliest, file_word, width),
        [],
        *paragraphs([f"{_streak_text(score)} To tell a friend:"], width),
        *paragraphs([line_for_a_friend(score)], width, "note"),
    ]
    return lines if len(lines) <= _MOST_ROWS else [line for line in lines if line]


def line_for_a_friend(score: DailyScore) -> str:
    """Return one line with the day and its result, which gives no card away."""
    line = f"Rummy daily {score.day}: gave away {score.given_away:.1f}, {_place(score.given_away)}"
    if score.why_uncounted:
        return f"{line} (not counted)"
    return f"{line}, {score.streak}-day streak" if score.streak > 1 else line


def history_json(history: DailyHistory) -> dict[str, object] | None:
    """Return the days that count, the streak and the rating. None before the first daily."""
    if not history.given_away:
        return None
    rating = suggested_rating(rated) if (rated := _rated(history)) else None
    return {
        "days": [
            {"date": str(day), "given_away": round(points, 1)}
            for day, points in history.given_away.items()
        ],
        "streak": history.streak,
        "rating": rating and {"value": rating.value, "interval": rating.interval},
    }


def history_report(history: DailyHistory, width: int, plain: bool) -> list[Line]:
    """Sum up the dailies, say what rating they suggest, and chart them once there are two."""
    if not history.given_away:
        return paragraphs(["For a measure of your play in ten minutes: rummy daily"], width)
    latest = _rated(history) or _latest(history, _DAYS_RATED)
    which = "your daily" if len(latest) == 1 else f"your last {len(latest)} dailies"
    title = (
        f"In {which} you gave away {fmean(latest):.1f} points a deal. "
        f"Streak: {counted(history.streak, 'day')}."
    )
    notes = []
    if _rated(history):
        value, (low, high) = suggested_rating(latest)
        notes.append(f"That suggests a rating of {value}, likely between {low} and {high}.")
    if history.outdated:
        days = counted(len(history.outdated), "day")
        notes.append(f"For {days} the save is gone, so the figure is on an earlier scale.")
    lines = paragraphs([title], width, "bold") + paragraphs(notes, width)
    if len(history.given_away) == 1:
        return lines
    if plain:
        told = ", ".join(f"{points:.1f}" for points in _latest(history, _DAYS_TOLD))
        return lines + paragraphs([f"The latest, oldest first: {told}."], width)
    return lines + _chart(history.given_away, width)


def _latest(history: DailyHistory, count: int) -> list[float]:
    """Return the points given away in the last `count` dailies, oldest first."""
    return list(history.given_away.values())[-count:]


def _rated(history: DailyHistory) -> list[float]:
    """Return the points given away in the dailies that a rating is suggested from, oldest first."""
    days = history.given_away.items()
    return [points for day, points in days if day not in history.outdated][-_DAYS_RATED:]


def _place(given_away: float) -> str:
    """Say where a figure stands among the levels' usual ones, such as "ahead of Normal"."""
    beaten = [level for level, mark in MARKS.items() if given_away < mark]
    if not beaten:
        return f"behind {max(MARKS, key=MARKS.__getitem__).title()}"
    return f"ahead of {min(beaten, key=MARKS.__getitem__).title()}"


def _mark_text(level: str) -> str:
    """Return a level's name with the points that it usually gives away, such as "Hard 6.8"."""
    return f"{level.title()} {MARKS[level]:.3g}"


def _scale(given_away: float, width: int) -> list[Line]:
    """Draw a ruler that marks what each level usually gives away, with the person above it."""
    length = min(_SCALE_WIDTH, width - 12)

    def column(points: float) -> int:
        return round(min(points, _WORST_ON_SCALE) / _WORST_ON_SCALE * (length - 1))

    ruler, labels = ["-"] * (length - 1) + [">"], ""
    for level in sorted(MARKS, key=MARKS.__getitem__):
        ruler[column(MARKS[level])] = "+"
        labels = labels.ljust(column(MARKS[level])) + f"{_mark_text(level)} "
    return [
        [Span(" " * (2 + column(given_away))), Span(f"v You {given_away:.1f}", "glow bold")],
        [Span(f"  {''.join(ruler)}")],
        [Span(f"  {labels.rstrip()}")],
    ]


def _scale_in_words(width: int) -> list[Line]:
    marks = listed(map(_mark_text, MARKS))
    return paragraphs([f"The levels usually give away: {marks}."], width)


def _real_points(score: DailyScore, width: int, plain: bool) -> list[Line]:
    """Set the person's real points beside what each level scored with the same cards."""
    totals = {"You": score.real_points}
    totals |= {level.title(): points for level, points in score.levels_points.items()}
    if plain:
        told = "; ".join(f"{name} {own} to {others}" for name, (own, others) in totals.items())
        return paragraphs([f"Real points with your cards, against Normal: {told}."], width)
    rows = [
        ["With your cards", *totals],
        ["Points won", *(str(own) for own, _ in totals.values())],
        ["Points lost", *(str(others) for _, others in totals.values())],
    ]
    return grid(rows, "<" + ">" * len(totals))


def _costliest(finding: "Finding | None", file_word: str, width: int) -> list[Line]:
    """Show the decision that gave most away, and the commands that go into it."""
    if finding is None:
        return paragraphs(["None of your decisions gave anything away."], width)
    from rummy_cli.coach.phrases import better_play_text, cost_text

    decision = finding.decision
    place = f"round {decision.round_index + 1}, turn {decision.turn_number}"
    texts = [
        f"Your costliest decision gave away {cost_text(finding.cost)}, in {place}.",
        f"  You played:  {marked_play(decision.played)}",
    ]
    if finding.best != decision.played:
        texts.append(f"  Better:      {better_play_text(finding.best, decision.played)}")
    if file_word:
        texts.append(f"  To review:   rummy analyze {file_word}")
    if file_word and finding.mistake:
        texts.append(f"  To practise: rummy practice {file_word}")
    return paragraphs(texts, width)


def _streak_text(score: DailyScore) -> str:
    """Return the streak, or why this attempt did not add to it."""
    if score.why_uncounted:
        return f"Not counted: {score.why_uncounted}."
    return f"Your streak is {counted(score.streak, 'day')}."


def _chart(given_away: dict[date, float], width: int) -> list[Line]:
    """Plot the latest dailies as stars, with the best at the top and the levels at the side."""
    step = _WORST_ON_SCALE / (_CHART_ROWS - 1)
    days = list(given_away)[-max(2, (width - _LABEL_WIDTH - _LEVEL_WIDTH) // 2) :]
    rows = [round(min(given_away[day], _WORST_ON_SCALE) / step) for day in days]
    levels = {round(mark / step): _mark_text(level) for level, mark in MARKS.items()}
    labels = [f"{row * step:3.0f}" for row in range(max(*rows, *levels) + 1)]
    lines = chart([star for row in rows for star in (None, row)], labels, levels)
    caption = f"Points given away a deal, from {days[0]} to {days[-1]}."
    return lines + paragraphs([caption], width, "faint")
