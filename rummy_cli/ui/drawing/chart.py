"""A small chart in text, with a star for each value."""

from collections.abc import Mapping, Sequence

from rummy_cli.ui.drawing.styled_text import Line, Span


def chart(
    stars: Sequence[int | None],
    labels: Sequence[str],
    notes: Mapping[int, str] | None = None,
    baseline: int | None = None,
) -> list[Line]:
    """Draw a row for each of the `labels`, from the top, and in each column a star in its row.

    A column with None is blank. `notes` go to the right of their rows. With a `baseline`, that row
    is ruled, and each star is joined to it.
    """
    lines = []
    for row, label in enumerate(labels):
        marks = "".join(_mark(row, star, baseline) for star in stars)
        note = [Span(f"  {notes[row]}", "faint")] if notes and row in notes else []
        lines.append([Span(f"{label} |", "faint"), Span(marks if note else marks.rstrip()), *note])
    return lines


def _mark(row: int, star: int | None, baseline: int | None) -> str:
    """Return the character in one row of a column."""
    if row in (star, baseline):
        return "*" if row == star else "-"
    if star is None or baseline is None:
        return " "
    return ":" if min(star, baseline) < row < max(star, baseline) else " "
