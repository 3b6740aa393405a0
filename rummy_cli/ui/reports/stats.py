"""The report of `stats`, with its parts on whose record it is, results, habits and puzzles."""

from rummy_cli.storage.record import Result
from rummy_cli.storage.results import Totals, by_level, totals
from rummy_cli.study.overview import Overview
from rummy_cli.study.recent_games import HabitOverTime, PuzzleCount, RecentPlay
from rummy_cli.study.trends import Trend
from rummy_cli.support.wording import counted, listed, possessive
from rummy_cli.ui.drawing.styled_text import Line, grid, paragraphs
from rummy_cli.ui.reports.daily import history_json, history_report
from rummy_cli.ui.reports.rating import rating_json, rating_report


def stats_json(overview: Overview) -> dict[str, object]:
    """Return what `stats --json` prints."""
    report = results_json(overview.results) | {"rating": rating_json(overview.rated)}
    others = {"daily": history_json(overview.dailies), "puzzles": overview.puzzles._asdict()}
    return report | recent_json(overview.recent) | others


def stats_report(overview: Overview, width: int, plain: bool) -> list[Line]:
    """Draw a player's whole record, with a blank line between its parts."""
    parts = [
        players_report(overview.player, overview.others, width),
        results_report(overview.results, width),
        rating_report(overview.rated, overview.is_casual, width, plain) if overview.results else [],
        history_report(overview.dailies, width, plain),
        habits_report(overview.recent, width) + puzzles_report(overview.puzzles, width),
    ]
    return [line for part in parts if part for line in [[], *part]][1:]


def players_report(player: str | None, others: list[str], width: int) -> list[Line]:
    """Say whose record this is and who else has played here, if anybody has used a name."""
    sentences = []
    if player:
        sentences.append(f"This is {possessive(player)} record. Add --player to any command below.")
    if others:
        sentences.append(f"Also here: {listed(others)}. To see theirs, add --player NAME.")
    return paragraphs(sentences, width)


def results_json(results: list[Result]) -> dict[str, object]:
    """Return the totals of all games, and by level of those without help and of those with it."""
    report: dict[str, object] = totals(results)._asdict()
    for group, assisted in ("unassisted", False), ("assisted", True):
        chosen = totals([result for result in results if result.assisted == assisted])
        levels = {level: each._asdict() for level, each in by_level(results, assisted).items()}
        report[group] = chosen._asdict() | {"levels": levels}
    return report


def results_report(results: list[Result], width: int) -> list[Line]:
    """Draw the table of wins, with a row for each level that was met."""
    if not results:
        return paragraphs(["No finished games yet. Type rummy to play one."], width)
    rows = [["Against", "Played", "Won", "Rate", "Rummies", "Streak", "Best streak"]]
    for assisted, suffix in (False, ""), (True, ", with hints"):
        levels = by_level(results, assisted)
        rows += [_totals_row(level + suffix, each) for level, each in levels.items()]
    return grid([*rows, _totals_row("all games", totals(results))], "<>>>>>>")


def recent_json(recent: RecentPlay) -> dict[str, object]:
    """Return the recent games' error rates, their costliest kind of mistake, and their habits."""
    return {
        "error_rates": [round(rate, 5) for rate in recent.error_rates],
        "costliest_lesson": recent.costliest_kind,
        "habits": [each.total.as_json() | {"trend": each.trend} for each in recent.habits],
    }


def habits_report(recent: RecentPlay, width: int) -> list[Line]:
    """List each habit that came up in the recent games, and say what to practise."""
    if not recent.games_with_habits:
        return []
    games = "game" if recent.games_with_habits == 1 else counted(recent.games_with_habits, "game")
    lines = paragraphs([f"Your habits in your last {games}"], width, "bold")
    for habit in recent.habits:
        if habit.total.chances:
            lines += paragraphs([f"  {habit.total.sentence()}"], width)
            lines += _trend_lines(habit, width)
    if kind := recent.costliest_kind:
        sentences = [
            f"Your costliest kind of mistake: {kind}.",
            f"To work on it: rummy practice --lesson {kind.replace(' ', '-')}",
        ]
        return lines + paragraphs(sentences, width)
    return lines + paragraphs(["No clear mistake. For puzzles: rummy practice"], width)


def puzzles_report(puzzles: PuzzleCount, width: int) -> list[Line]:
    """Say how many puzzles stand solved, once any has been tried."""
    solved, missed = puzzles
    if not solved and not missed:
        return []
    text = f"Puzzles solved: {solved:,} of {solved + missed:,}."
    if missed:
        text += f" To try the other{'s' if missed > 1 else ''} again: rummy practice --missed"
    return paragraphs([text], width)


def _totals_row(label: str, each: Totals) -> list[str]:
    """Return one row of the table of wins."""
    played, won, *others = map(str, each)
    return [label, played, won, f"{each.won / each.played:.0%}", *others]


def _trend_lines(habit: HabitOverTime, width: int) -> list[Line]:
    """Say that a habit has got better or worse, if it has."""
    if habit.trend is None:
        return []
    change = f"{habit.later.score} lately, and {habit.earlier.score} before"
    style = "glow" if habit.trend is Trend.BETTER else "note"
    return paragraphs([f"    That has got {habit.trend}: {change}."], width, style)
