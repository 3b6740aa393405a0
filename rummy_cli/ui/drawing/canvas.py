"""A grid of cells to paint on, and playing cards painted on it."""

from itertools import groupby
from typing import NamedTuple

from rummy_cli.engine.bitset import Cards, card_name
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Span, Target, cells, with_symbol


class CardSize(NamedTuple):
    """The size of a drawn card, in cells."""

    width: int
    height: int


SMALL, MEDIUM, LARGE = CardSize(5, 3), CardSize(7, 5), CardSize(11, 7)

# Keyed by whether symbols beyond ASCII are used: a card's usual border and its marked one.
# Each is four corners from the top left, and then the horizontal and the vertical edge.
_FRAMES = {True: ("╭╮╰╯─│", "╔╗╚╝═║"), False: ("++++-|", "####=#")}
_BACK = {True: "▒", False: "/"}
# The middle of a large card, row by row, with * for a pip.
_FACES = {
    "A": "     |  .  | (*) |  '  |     ",
    "2": "  *  |     |     |     |  *  ",
    "3": "  *  |     |  *  |     |  *  ",
    "4": "*   *|     |     |     |*   *",
    "5": "*   *|     |  *  |     |*   *",
    "6": "*   *|     |*   *|     |*   *",
    "7": "*   *|  *  |*   *|     |*   *",
    "8": "*   *|  *  |*   *|  *  |*   *",
    "9": "*   *|*   *|  *  |*   *|*   *",
    "10": "*   *|* * *|     |* * *|*   *",
    "J": " __, |(o o)| \\-/ |/ * \\|\\___/",
    "Q": " www |{o o}|{\\v/}|/ * \\|\\___/",
    "K": " WWW |(o o)| )#( |/ * \\|\\___/",
}


class Canvas:
    """A grid of terminal cells to paint text and cards on, over a background style (`ground`).

    Later paint covers earlier, and the edges clip it. A `target` is what a click there means.
    """

    def __init__(self, console: Console, width: int, height: int, ground: str) -> None:
        self.width, self.height = width, height
        self._console, self._ground = console, ground
        self._rows = [[Span(" ", ground)] * width for _ in range(height)]

    def lines(self) -> list[Line]:
        """Return the picture as styled lines."""
        return [
            [
                Span("".join(cell.text for cell in run), *look)
                for look, run in groupby(row, lambda cell: (cell.style, cell.target))
            ]
            for row in self._rows
        ]

    def write(
        self, x: int, y: int, text: str, style: str = "", target: Target | None = None
    ) -> None:
        """Paint text from a cell rightwards."""
        if not 0 <= y < self.height:
            return
        row, style = self._rows[y], f"{self._ground} {style}"
        for letter in text:
            width = cells(letter)
            if width == 0 and 0 < x <= self.width:  # An accent joins the letter before it.
                row[x - 1] = row[x - 1]._replace(text=row[x - 1].text + letter)
            elif 0 <= x <= self.width - width:
                row[x : x + width] = [Span(part, style, target) for part in (letter, "")[:width]]
            x += width

    def paint_face(
        self,
        x: int,
        y: int,
        card: Cards,
        size: CardSize,
        target: Target | None = None,
        is_marked: bool = False,
    ) -> None:
        """Paint a card face up, with its top left corner at a cell. A marked one is highlighted."""
        name = card_name(card)
        rank, pip = name[:-1], with_symbol(name[-1]) if self._console.symbols else name[-1]
        background = "marked" if is_marked else "face"
        self.paint_blank(x, y, size, background, target, is_marked)
        ink = f"{background} {self._console.suit_style(name[-1])}"
        if size is LARGE:
            for down, row in enumerate(_FACES[rank].split("|"), 1):
                self.write(x + 3, y + down, row.replace("*", pip), ink, target)
            self.write(x + 1, y + 1, rank, f"{ink} bold", target)
            self.write(x + 1, y + 2, pip, ink, target)
        else:
            self.write(x + 1, y + 1, rank + pip, f"{ink} bold", target)
        if size is MEDIUM:
            self.write(x + 3, y + 2, pip, ink, target)
        if size is not SMALL:
            self.write(x + size.width - 1 - len(rank), y + size.height - 2, rank, ink, target)

    def paint_name(self, x: int, y: int, card: Cards, target: Target, is_marked: bool) -> None:
        """Paint a card as only its name, such as 7s, on white, or on yellow if it is marked."""
        name = card_name(card)
        style = f"{'marked' if is_marked else 'face'} {self._console.suit_style(name[-1])} bold"
        self.write(x, y, with_symbol(name) if self._console.symbols else name, style, target)

    def paint_back(
        self, x: int, y: int, size: CardSize, target: Target | None = None, is_marked: bool = False
    ) -> None:
        """Paint a card face down, with its top left corner at a cell."""
        self.paint_blank(x, y, size, "marked" if is_marked else "face", target, is_marked)
        for down in range(1, size.height - 1):
            pattern = _BACK[self._console.symbols] * (size.width - 2)
            self.write(x + 1, y + down, pattern, "back", target)

    def paint_blank(
        self,
        x: int,
        y: int,
        size: CardSize,
        style: str,
        target: Target | None = None,
        is_marked: bool = False,
    ) -> None:
        """Paint a card's border and empty inside in a style. A marked card's border is heavy."""
        *corners, edge, side = list(_FRAMES[self._console.symbols][is_marked])
        inner = size.width - 2
        top, bottom = (corners[at] + edge * inner + corners[at + 1] for at in (0, 2))
        rows = [top, *[side + " " * inner + side] * (size.height - 2), bottom]
        for down, row in enumerate(rows):
            self.write(x, y + down, row, f"{style} edge" if style == "face" else style, target)
