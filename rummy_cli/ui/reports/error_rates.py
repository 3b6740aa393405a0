"""The part of `stats` that shows progress."""

import math

from rummy_cli.study.progress import Progress
from rummy_cli.ui.drawing.styled_text import Line, Span, paragraphs
from rummy_cli.wording import counted

_CHART_ROWS = 4
_LABELS = {"expert": "x", "human": "p"}  # The others go by their first letters.


def progress_json(progress: Progress) -> dict[str, object]:
    rates = [round(rate, 5) for rate in progress.error_rates]
    return {"error_rates": rates, "costliest_lesson": progress.costliest_lesson}


def progress_report(progress: Progress, width: int, plain: bool) -> list[Line]:
    if not progress.games:
        return []
    games = "game" if len(progress.games) == 1 else counted(len(progress.games), "game")
    title = f"Your error rate in your last {games}: {progress.error_rate:.2%}."
    meaning = "That is the winning chance that your average decision gave up."
    lines = [[], *paragraphs([title], width, "bold"), *paragraphs([meaning], width)]
    if plain:
        rates = ", ".join(f"{rate:.2%}" for rate in progress.error_rates)
        lines += paragraphs([f"Game by game, oldest first: {rates}."], width)
    else:
        lines += _chart(progress, width)
    if lesson := progress.costliest_lesson:
        advice = [
            f"Your costliest kind of mistake: {lesson} ({counted(progress.mistakes, 'time')}).",
            f"To work on it: rummy practice --lesson {lesson.replace(' ', '-')}",
        ]
        return lines + paragraphs(advice, width)
    return lines + paragraphs(["No clear mistake. For puzzles: rummy practice"], width)


def _chart(progress: Progress, width: int) -> list[Line]:
    """Each bar has its opponent under it, since a closer game puts more at stake."""
    fitting = (width - 8) // 2
    rates, games = progress.error_rates[-fitting:], progress.games[-fitting:]
    top = max(*rates, 0.001)
    heights = [max(1, math.ceil(rate / top * _CHART_ROWS)) for rate in rates]
    lines = []
    for row in range(_CHART_ROWS, 0, -1):
        label = f"{top * row / _CHART_ROWS:6.2%}" if row % 2 == 0 else ""
        bars = "".join(" #" if height >= row else "  " for height in heights)
        lines.append([Span(f"{label:>6} |", "faint"), Span(bars)])
    letters = {game.level: _LABELS.get(game.level, game.level[0]) for game in games}
    lines.append([Span("       +" + "".join(f" {letters[game.level]}" for game in games), "faint")])
    key = ", ".join(f"{letter}: {level}" for level, letter in letters.items())
    return lines + paragraphs(
        [f"Error rate by game, oldest first. Lower is better. Against {key}."], width, "faint"
    )
