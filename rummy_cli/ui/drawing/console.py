"""Standard output and error, with what the terminal (if it is one) can show."""

import locale
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from rummy_cli.ui.drawing.styled_text import Line, Span, paragraphs, safe, with_symbol

# Black suits keep the terminal's own colour, which reads on dark and light backgrounds.
STYLES = {"red": "31", "glow": "32", "note": "36", "bold": "1", "faint": "2", "chosen": "7"}

_USUAL_SIZE = os.terminal_size((80, 24))
_NARROWEST, _WIDEST = 24, 100


def can_redraw(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def is_full_terminal() -> bool:
    return sys.stdin.isatty() and can_redraw(sys.stdout)


class Console:
    def __init__(self, ascii_only: bool = False) -> None:
        self.colour = can_redraw(sys.stdout) and not os.environ.get("NO_COLOR")
        self.symbols = can_redraw(sys.stdout) and not ascii_only and _speaks_utf8()

    @property
    def size(self) -> os.terminal_size:
        size = os.get_terminal_size(sys.stdout.fileno()) if sys.stdout.isatty() else _USUAL_SIZE
        return size if size.columns else _USUAL_SIZE  # A serial line may report none.

    @property
    def width(self) -> int:
        return usable_width(self.size.columns)

    def render(self, line: Line) -> str:
        return "".join(map(self._render_span, line)).rstrip(" ")

    def show(self, lines: Iterable[Line]) -> None:
        sys.stdout.writelines(f"{self.render(line)}\n" for line in lines)
        sys.stdout.flush()

    def say(self, *texts: str, style: str = "") -> None:
        self.show(paragraphs(texts, self.width, style))

    def clear(self) -> None:
        """Wipe the screen and its scrollback, or where that cannot be done, push it away."""
        sys.stdout.write("\x1b[H\x1b[2J\x1b[3J" if can_redraw(sys.stdout) else "\n" * 60)

    def _render_span(self, span: Span) -> str:
        styles = span.style.split()
        text = with_symbol(span.text) if self.symbols and "card" in styles else span.text
        codes = [STYLES[style] for style in styles if style in STYLES]
        return f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if self.colour and codes else text


def usable_width(columns: int) -> int:
    # The last column stays empty: some terminals wrap as soon as it is written.
    return max(_NARROWEST, min(columns - 1, _WIDEST))


def warn(text: str) -> None:
    print(f"warning: {safe(text)}", file=sys.stderr)


def _speaks_utf8() -> bool:
    encodings = [sys.stdout.encoding] + ([] if sys.platform == "win32" else [locale.getencoding()])
    return all(encoding.lower().replace("-", "") == "utf8" for encoding in encodings)
