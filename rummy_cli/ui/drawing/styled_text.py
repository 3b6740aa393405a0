"""Styled lines of text, measured in terminal cells."""

import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rummy_cli.engine.bitset import RANK_NAMES, SUIT_NAMES, Cards, card_name
from rummy_cli.notation.marks import MARKED_CARD, unmarked
from rummy_cli.support.wording import RANK_WORDS, SUIT_WORDS, plural

# What a click on a span means: a card of the hand, a meld or a key by its number, or a place.
Target = tuple[Literal["card", "meld", "key", "stock", "pile", "table", "hand", "more"], int]

_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
_NARROWEST_COLUMN = 24
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp")


class Span(NamedTuple):
    """A piece of text in one style, with what a click on it means."""

    text: str
    style: str = ""  # Words of `console.STYLES`; "card" marks text whose suit may be a symbol.
    target: Target | None = None


Line = list[Span]


def safe(text: str) -> str:
    """Return the text with a `?` for each character that could steer a terminal."""
    if text.isascii() and text.isprintable():
        return text
    return "".join("?" if unicodedata.category(c) in _UNSAFE_CATEGORIES else c for c in text)


def cells(text: str) -> int:
    """Return how many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(text)))


def width_of(line: Line) -> int:
    """Return how many columns of a terminal the line takes."""
    return sum(cells(span.text) for span in line)


def shortened(text: str, width: int) -> str:
    """Return the text with `?` for control characters, cut with a `~` if wider than `width`."""
    # Emoji selectors are dropped: terminals disagree on their width.
    text = safe(text).replace("\ufe0f", "")
    if cells(text) <= width:
        return text
    while cells(text) > width - 1:
        text = text[:-1]
    return text + "~"


def padded(line: Line, width: int, target: Target | None = None) -> Line:
    """Fill the line up to the width with blanks, on which a click means `target`."""
    return [*line, Span(" " * (width - width_of(line)), "", target)]


def card_span(card: Cards, style: str = "", target: Target | None = None) -> Span:
    """Return a card's name as a span, which the console gives its suit's colour and symbol."""
    return _named_card(card_name(card), style, target)


def with_symbol(card_text: str) -> str:
    """Return a card's name with its suit as a symbol, such as 7♠ for 7s."""
    return card_text.translate(_SYMBOLS)


def spelled_out(card_text: str) -> str:
    """Return a card's name in words, since a screen reader would say "sevens" for 7s."""
    rank, suit = card_text[:-1], SUIT_WORDS[SUIT_NAMES.index(card_text[-1])]
    return f"{rank if rank.isdecimal() else RANK_WORDS[RANK_NAMES.index(rank)]} of {plural(suit)}"


def card_words(singles: Iterable[Cards]) -> list[Line]:
    """Return each card as a line of its own, to be wrapped like a word by `flow`."""
    return [[card_span(card)] for card in singles]


def words(text: str, style: str = "") -> list[Line]:
    """Return each word of the text as a styled line of its own, to be wrapped by `flow`."""
    return [spans(word, style) for word in text.split(" ") if word]


def spans(text: str, style: str = "") -> Line:
    """Turn text into a styled line, with a span for each card that `notation.marks` has marked.

    Control characters become `?`.
    """
    parts = enumerate(MARKED_CARD.split(text))  # Plain text and cards, in turn.
    return [
        _named_card(part, style) if at % 2 else Span(safe(part), style)
        for at, part in parts
        if part
    ]


def flow(items: Iterable[Line], width: int, gap: int = 1, indent: int = 0) -> list[Line]:
    """Word-wrap unbreakable items to the width, `gap` apart. Later lines are indented."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + gap + width_of(item) <= width:
            lines[-1] += [Span(" " * gap), *item]
        else:
            lines.append([Span(" " * indent if lines else ""), *item])
    return lines


def paragraphs(texts: Iterable[str], width: int, style: str = "") -> list[Line]:
    """Turn each text into styled lines, word-wrapped to the width.

    A text with columns, which are two spaces apart, wraps within its last column.
    """
    lines: list[Line] = []
    for text in texts:
        if width_of(line := spans(text, style)) <= width:
            lines.append(line or [Span("")])
            continue
        columns, gap, last = text.rpartition("  ")
        if cells(unmarked(columns)) + _NARROWEST_COLUMN > width:
            columns, gap, last = "", "", text
        head = spans(columns + gap, style)
        indent = width_of(head)
        first, *rest = flow(words(last, style), width - indent, indent=2) or [[]]
        lines += [[*head, *first], *([Span(" " * indent), *each] for each in rest)]
    return lines


def wrapped(texts: Iterable[str], width: int, style: str = "") -> list[Line]:
    """Wrap texts as `paragraphs` does, and also break any word that is too long for a line."""
    return [part for line in paragraphs(texts, width, style) for part in broken(line, width)]


def broken(line: Line, width: int) -> list[Line]:
    """Break a line wherever it reaches the width. A card is never broken."""
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    used = 0
    for span in line:
        for piece in [span.text] if "card" in span.style.split() else span.text:
            if used + cells(piece) > width:
                lines.append([])
                used = 0
            lines[-1].append(span._replace(text=piece))
            used += cells(piece)
    return lines


def grid(rows: list[list[str]], align: str) -> list[Line]:
    """Lay out rows of text as a table, whose first row is the heading.

    `align` has a `<` (left) or a `>` (right) for each column.
    """
    rows = [list(map(safe, row)) for row in rows]
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    lines: list[Line] = []
    for row in rows:
        texts = []
        for text, width, side in zip(row, widths, align, strict=True):
            space = " " * (width - cells(text))
            texts.append(text + space if side == "<" else space + text)
        lines.append([Span("  ".join(texts).rstrip(), "" if lines else "faint")])
    return lines


def _named_card(name: str, style: str = "", target: Target | None = None) -> Span:
    return Span(name, f"card {style}", target)
