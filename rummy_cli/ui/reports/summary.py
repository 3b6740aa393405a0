"""The report of `analyze` on a folder."""

from rummy_cli.coach.grades import Grade
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.coach.summary import Summary
from rummy_cli.support.wording import counted
from rummy_cli.ui.drawing.styled_text import Line, grid, paragraphs
from rummy_cli.ui.reports.match import short_names
from rummy_cli.ui.reports.review import COST_MEANS, habit_lines, luck_in_words, strictness_note

_FIGURES_WIDTH = 66  # The columns that a row takes beside the player's name.
_LEAST_NAME_WIDTH = 14


def summary_json(folder: str, summary: Summary) -> dict[str, object]:
    """Return what `analyze FOLDER --json` prints."""
    return {
        "file": folder,
        "games": summary.games,
        "unfinished": summary.unfinished,
        "players": [
            {
                "name": name,
                "games": each.games,
                "won": each.won,
                "decisions": each.decisions,
                "mistakes": each.mistakes.total(),
                "error_rate": round(each.error_rate, 5),
                "cost": round(each.cost_a_round, 2),
                "luck": round(each.luck / each.games, 3),
                "lessons": {kind: each.mistakes[kind] for kind in MistakeKind},
                "habits": [habit.as_json() for habit in each.habits],
            }
            for name, each in summary.players.items()
        ],
    }


def summary_report(summary: Summary, width: int, least: Grade = Grade.SMALL) -> list[Line]:
    """Draw a row for each player, and then their habits and worst mistakes.

    `least` is the mildest grade of mistake that the summary counted.
    """
    rows = [["", "Games", "Won", "Decisions", "Mistakes", "Cost a round", "Luck"]]
    notes, habits = [COST_MEANS, *strictness_note(least)], []
    if summary.unfinished:
        games = counted(summary.unfinished, "unfinished or forfeited game")
        notes.append(f"Nobody is counted as the winner of {games}.")
    names = short_names(list(summary.players), max(_LEAST_NAME_WIDTH, width - _FIGURES_WIDTH))
    players = zip(names, summary.players.values(), strict=True)
    for name, each in sorted(
        players, key=lambda item: (not item[1].decisions, item[1].cost_a_round)
    ):
        counts = (each.games, each.won, each.decisions, each.mistakes.total())
        luck = luck_in_words(each.luck / each.games)
        rows.append([name, *map(str, counts), f"{each.cost_a_round:.1f}", luck])
        habits += habit_lines(name, each.habits, width)
        if each.worst is not None and (kind := each.costliest_kind) is not None:
            times = counted(each.mistakes[kind], "time")
            worst = f"{each.worst.position} (a {each.worst.grade})"
            notes.append(f"{name}: costliest, {kind} ({times}). Worst: {worst}.")
    title = paragraphs([f"{counted(summary.games, 'game')}, best player first."], width, "bold")
    return [*title, *grid(rows, "<>>>>><"), [], *habits, *paragraphs(notes, width)]
