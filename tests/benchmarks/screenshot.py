"""Play a few turns on a pseudo-terminal, and save its screen as the README's picture."""

import re
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from helpers.terminal import Terminal

PICTURE = Path(__file__).parents[2] / "docs/screen.svg"
INKS = {"default": "d8dee9", "red": "e03c3c", "green": "2e9e4f", "cyan": "6fd3e3"}
INKS["brightblue"] = "3b78ff"
PAPER, CELL_WIDTH, CELL_HEIGHT = "1d2128", 9, 18


def svg(screen):
    papers, texts = [], []
    for y in range(screen.lines):
        cells = enumerate((screen.buffer[y][x] for x in range(screen.columns)), 1)
        for (fg, bg, bold), run in groupby(cells, lambda at: (at[1].fg, at[1].bg, at[1].bold)):
            columns, letters = zip(*((x, cell.data) for x, cell in run), strict=True)
            left, top = columns[0] * CELL_WIDTH, y * CELL_HEIGHT + 9
            if bg != "default":
                size = f'width="{len(columns) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                papers.append(f'<rect x="{left}" y="{top}" {size} fill="#{bg}"/>')
            look = f'fill="#{INKS.get(fg, fg)}"' + ' font-weight="bold"' * bold
            for word in re.finditer(r"\S+", "".join(letters)):
                place = f'x="{left + word.start() * CELL_WIDTH}" y="{top + 14}"'
                length = f'textLength="{len(word[0]) * CELL_WIDTH}"'
                texts.append(f"<text {place} {length} {look}>{escape(word[0])}</text>")
    size = (
        f'width="{(screen.columns + 1) * CELL_WIDTH}" height="{(screen.lines + 1) * CELL_HEIGHT}"'
    )
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} shape-rendering="crispEdges">'
    return "\n".join([opening, f'<rect {size} fill="#{PAPER}"/>', *papers, *texts, "</svg>\n"])


def main():
    seats = ["normal", "hard", "normal", "--name", "You", "--seed", 8, "--keys", "--pace", 0]
    with tempfile.TemporaryDirectory() as home:
        options = {"columns": 112, "rows": 32, "env": {"RUMMY_HOME": home}, "cwd": home}
        with Terminal(*seats, **options) as terminal:
            terminal.sees("Stock")
            terminal.press(*"dxdxdxdxdsh")
            terminal.sees("Best:")
            PICTURE.write_text(svg(terminal.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
