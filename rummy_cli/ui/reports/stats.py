"""The reports of `stats` (the win record and the error rate) and of `games`."""

import math

from rummy_cli.storage.record import Result
from rummy_cli.storage.results import Totals, by_level, totals
from rummy_cli.study.own_mistakes import Progress
from rummy_cli.support.wording import counted, listed, possessive
from rummy_cli.ui.drawing.styled_text import Line, Span, grid, paragraphs
from rummy_cli.ui.reports.rating import FEWEST_GAMES_TO_CHART

_GROUPS = {"unassisted": False, "assisted": True}
_CHART_ROWS = 4
_LABELS = {"expert": "x", "human": "p", "random": "?"}  # The others go by their first letters.


def stats_json(results: list[Result]) -> dict[str, object]:
    report: dict[str, object] = totals(results)._asdict()
    for group, assisted in _GROUPS.items():
        chosen = totals([result for result in results if result.assisted == assisted])
        levels = {level: each._asdict() for level, each in by_level(results, assisted).items()}
        report[group] = chosen._asdict() | {"levels": levels}
    return report


def stats_report(results: list[Result], width: int) -> list[Line]:
    if not results:
        return paragraphs(["No finished games yet. Type rummy to play one."], width)
    rows = [["Against", "Played", "Won", "Rate", "Rummies", "Streak", "Best streak"]]
    rows += [_row(level, each) for level, each in by_level(results, False).items()]
    rows += [_row(f"{level}, with hints", each) for level, each in by_level(results, True).items()]
    return grid([*rows, _row("all games", totals(results))], "<>>>>>>")


def players_report(player: str | None, others: list[str], width: int) -> list[Line]:
    """Whose record this is and who else has played here, if anybody has used a name."""
    sentences = [f"This is {possessive(player)} record."] if player else []
    if others:
        sentences.append(f"Also here: {listed(others)}. To see theirs, add --player NAME.")
    return [*paragraphs([" ".join(sentences)], width), []] if sentences else []


def _row(label: str, each: Totals) -> list[str]:
    played, won, *others = map(str, each)
    return [label, played, won, f"{each.won / each.played:.0%}", *others]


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
    if len(progress.games) >= FEWEST_GAMES_TO_CHART:
        rates = ", ".join(f"{rate:.2%}" for rate in progress.error_rates)
        told = paragraphs([f"Game by game, oldest first: {rates}."], width)
        lines += told if plain else _chart(progress, width)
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
