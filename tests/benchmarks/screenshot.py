"""Play a few turns on a pseudo-terminal, and save its screen as the README's picture."""

import re
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from terminal import Terminal

PICTURE = Path(__file__).parents[2] / "docs/screen.svg"
COLOURS = {"default": "#d8dee9", "red": "#ff6b6b", "green": "#7fd88f", "cyan": "#6fd3e3"}
PAPER, CELL_WIDTH, CELL_HEIGHT = "#1d2128", 9, 19


def svg(screen, first_row):
    rows = [screen.buffer[row] for row in range(first_row, screen.cursor.y + 2)]
    shapes = []
    for y, row in enumerate(rows, 1):
        cells = enumerate((row[column] for column in range(screen.columns)), 1)
        for (colour, reverse), run in groupby(cells, lambda cell: (cell[1].fg, cell[1].reverse)):
            columns, letters = zip(*((x, cell.data) for x, cell in run), strict=True)
            text, width = "".join(letters), len(columns) * CELL_WIDTH
            left, base = columns[0] * CELL_WIDTH, y * CELL_HEIGHT + 5
            if reverse:
                box = f'x="{left}" y="{base - 14}" width="{width}" height="{CELL_HEIGHT}"'
                shapes.append(f'<rect {box} fill="#3b4252"/>')
            if text.strip():
                left += (len(text) - len(text.lstrip())) * CELL_WIDTH  # Renderers trim the ends.
                text = text.strip()
                width = len(text) * CELL_WIDTH
                place = f'x="{left}" y="{base}" textLength="{width}" fill="{COLOURS[colour]}"'
                unfolded = escape(text).replace(" ", "\N{NO-BREAK SPACE}")
                shapes.append(f"<text {place}>{unfolded}</text>")
    size = f'width="{(screen.columns + 2) * CELL_WIDTH}" height="{(len(rows) + 1) * CELL_HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    return "\n".join([opening, f'<rect {size} rx="6" fill="{PAPER}"/>', *shapes, "</svg>\n"])


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal("normal", "--seed", 8, env={"RUMMY_HOME": home}, cwd=home) as terminal,
    ):

        def enter(line):
            seen = len(terminal.raw)
            terminal.type(line)
            terminal.until(lambda: b"help" in terminal.raw[seen:])
            terminal.at_prompt()

        terminal.at_prompt()
        for line in ["hint", None] * 9 + ["hint"]:
            best = re.split(r" \(| or |, ", terminal.text.rpartition("Best: ")[2])[0]
            enter(line or best)
        lines = terminal.text.splitlines()
        top = max(row for row, line in enumerate(lines) if line.startswith("+- Round"))
        PICTURE.write_text(svg(terminal.screen, top - 2), encoding="utf-8")


if __name__ == "__main__":
    main()
