"""Standard output and error, with what the terminal (if it is one) can show."""

import contextlib
import errno
import io
import locale
import os
import sys
from collections.abc import Iterable
from typing import NamedTuple, TextIO

from rummy_cli.ui.drawing.styled_text import Line, Span, paragraphs, safe, spelled_out, with_symbol


class Style(NamedTuple):
    """One colour or emphasis, in the two forms in which it is written."""

    name: str  # Its name in prompt-toolkit.
    code: str  # Its parameters in the terminal's escape sequence.


# Black suits keep the terminal's own colour, which reads on dark and light backgrounds.
STYLES = {
    "red": Style("ansired", "31"),
    "clubs": Style("ansigreen", "32"),
    "diamonds": Style("ansibrightblue", "94"),
    "glow": Style("ansigreen", "32"),
    "note": Style("ansicyan", "36"),
    "bold": Style("bold", "1"),
    "faint": Style("dim", "2"),
    "chosen": Style("reverse", "7"),
    # The card table paints its own background, so these read the same on any terminal.
    "baize": Style("bg:#005f00 #eeeeee", "48;5;22;38;5;255"),
    "gold": Style("#ffd75f", "38;5;221"),
    "face": Style("bg:#ffffff #000000", "48;5;231;38;5;16"),
    "marked": Style("bg:#ffffaf #000000", "48;5;229;38;5;16"),
    "edge": Style("#808080", "38;5;244"),
    "back": Style("bg:#005faf #87afff", "48;5;25;38;5;111"),
}

_USUAL_SIZE = os.terminal_size((80, 24))
_NARROWEST, _WIDEST = 24, 100
_UNWRAPPED = 1000  # A screen reader would pause at each break in a sentence.
_FOUR_COLOURS = {"c": "clubs", "d": "diamonds", "h": "red", "s": ""}


def is_terminal(stream: TextIO) -> bool:
    """Whether a stream is a real terminal."""
    if sys.platform == "win32" and stream.isatty():
        # Windows calls NUL a terminal too. Python opens only a real console as other than a file.
        return not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO)
    return stream.isatty()


def can_redraw(stream: TextIO) -> bool:
    """Whether a stream is a terminal that understands escape sequences."""
    return is_terminal(stream) and os.environ.get("TERM") not in ("dumb", "unknown")


def is_full_terminal() -> bool:
    """Whether a person is typing at a terminal that can be drawn on."""
    return is_terminal(sys.stdin) and can_redraw(sys.stdout)


def terminal_size(stream: TextIO) -> os.terminal_size:
    """Return the size of the stream's terminal, or 80 by 24 if it has none."""
    size = os.get_terminal_size(stream.fileno()) if is_terminal(stream) else _USUAL_SIZE
    return size if size.columns else _USUAL_SIZE  # A serial line may report none.


class Console:
    """Writes styled lines to standard output, in the way that the user and the terminal want."""

    def __init__(
        self,
        ascii_only: bool = False,
        plain: bool = False,
        four_colour: bool = False,
        pace: float = 0,
    ) -> None:
        """Find out what the terminal can show, and keep the user's choices.

        `plain` is for screen readers: sentences with no frames, and cards spelled out. `pace` is
        the seconds for which each of a bot's moves is shown.
        """
        self.pace = pace
        self.plain, self.four_colour = plain, four_colour
        self.can_fill_screen = is_full_terminal()  # Whether key mode can be shown.
        self.expects_news = False  # Whether events may come while a line is being typed.
        self.has_colour = can_redraw(sys.stdout) and not os.environ.get("NO_COLOR")
        # Whether suits and frames are drawn with symbols beyond ASCII.
        self.symbols = can_redraw(sys.stdout) and not ascii_only and _speaks_utf8()

    @property
    def colour(self) -> bool:
        """Whether styles are shown just now."""
        return self.has_colour and not self.plain

    @property
    def edits_lines(self) -> bool:
        """Whether lines are read with prompt-toolkit, and not with `input`.

        A screen reader gets `input`, unless news from a hosted table may interrupt the typing.
        """
        return self.expects_news or (self.can_fill_screen and not self.plain)

    @property
    def size(self) -> os.terminal_size:
        return terminal_size(sys.stdout)

    @property
    def width(self) -> int:
        """The number of columns to wrap lines at."""
        return _UNWRAPPED if self.plain else usable_width(self.size.columns)

    def suit_style(self, suit: str) -> str:
        """Return the style for a suit's letter, such as "red" for "h"."""
        if self.four_colour:
            return _FOUR_COLOURS[suit]
        return "red" if suit in "dh" else ""

    def fragment(self, span: Span) -> tuple[str, str]:
        """Return a span as the pair of style and text that prompt-toolkit takes."""
        return " ".join(style.name for style in self._styles(span)), self._text(span)

    def show(self, lines: Iterable[Line]) -> None:
        """Print styled lines."""
        if self.colour and sys.platform == "win32":
            from prompt_toolkit import print_formatted_text
            from prompt_toolkit.formatted_text import FormattedText

            spans = [span for line in lines for span in (*line, Span("\n"))]
            print_formatted_text(FormattedText(map(self.fragment, spans)), end="")
        else:
            # Other terminals all take the same codes. Loading prompt-toolkit to write them would
            # double the wait for the first table.
            self.write("".join(f"{self.render(line)}\n" for line in lines))

    def write(self, text: str) -> None:
        """Write text as it is, at once."""
        sys.stdout.write(text)
        sys.stdout.flush()

    def render(self, line: Line) -> str:
        """Return a line as text with the terminal's escape sequences for its styles."""
        return "".join(map(self._render_span, self._punctuated(line))).rstrip(" ")

    def as_text(self, line: Line) -> str:
        """Return a line as text with no styles."""
        return "".join(map(self._text, self._punctuated(line)))

    def say(self, *texts: str, style: str = "") -> None:
        """Print sentences, each wrapped to the width."""
        self.show(paragraphs(texts, self.width, style))

    def clear(self) -> None:
        """Wipe the screen and its scrollback, or where that cannot be done, push it away."""
        if not can_redraw(sys.stdout):
            sys.stdout.write("\n" * 60)
            return
        from prompt_toolkit.application import get_app_session

        output = get_app_session().output
        output.erase_screen()
        output.cursor_goto(0, 0)
        # The library has no call for the scrollback. The old Windows console has wiped it already.
        if type(output).__name__ != "Win32Output":
            output.write_raw("\x1b[3J")
        output.flush()

    def _punctuated(self, line: Line) -> Line:
        """Put commas between cards that are spelled out for a screen reader."""
        if not self.plain:
            return line
        is_card = ["card" in span.style.split() for span in (Span(""), *line, Span(""))]
        return [
            Span(", ") if span.text == " " and is_card[at] and is_card[at + 2] else span
            for at, span in enumerate(line)
        ]

    def _styles(self, span: Span) -> list[Style]:
        """Return the styles to draw a span in, with its suit's colour if it is a card."""
        words = span.style.split()
        if "card" in words:
            words.insert(0, self.suit_style(span.text[-1]))
        return [STYLES[word] for word in words if self.colour and word in STYLES]

    def _text(self, span: Span) -> str:
        """Return a span's text, with a card spelled out or given its suit's symbol."""
        if "card" not in span.style.split():
            return span.text
        if self.plain:
            return spelled_out(span.text)
        return with_symbol(span.text) if self.symbols else span.text

    def _render_span(self, span: Span) -> str:
        codes = ";".join(style.code for style in self._styles(span))
        return f"\x1b[{codes}m{self._text(span)}\x1b[0m" if codes else self._text(span)


class ScriptConsole(Console):
    """A console that goes on when its output is closed, so that a script is played to its end."""

    def show(self, lines: Iterable[Line]) -> None:
        """Print styled lines. If the pipe has been closed, discard them and all later output."""
        try:
            super().show(lines)
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            discard_output()


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error means that the reader of the output has gone, as `head` does."""
    is_windows_form = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_form


def discard_output() -> None:
    """Send standard output to nowhere from now on."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def usable_width(columns: int) -> int:
    """Return the width to wrap text at in a window of so many columns."""
    # The last column stays empty: some terminals wrap as soon as it is written.
    return max(_NARROWEST, min(columns - 1, _WIDEST))


def warn(text: str) -> None:
    """Print a warning on standard error."""
    with contextlib.suppress(OSError):  # Nobody may be reading.
        print(f"warning: {safe(text)}", file=sys.stderr)


def _speaks_utf8() -> bool:
    """Whether both standard output and the locale use UTF-8."""
    encodings = [sys.stdout.encoding] + ([] if sys.platform == "win32" else [locale.getencoding()])
    return all(encoding.lower().replace("-", "") == "utf8" for encoding in encodings)
