"""Dropping the escape sequences that prompt-toolkit does not know, or that come too slowly.

It hands those over letter by letter, and the `D` that ends a Left arrow would draw a card.
"""

import re
from collections.abc import Callable

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys

from rummy_cli.transcript.text_lines import MAX_LINE

# What may follow Escape without ending the sequence (ECMA-48, and the terminals that bend it).
_UNFINISHED = re.compile(
    r"""
      \[ [ -?]*              # A control sequence, up to its final letter.
    | \[\[                   # A function key of the Linux console.
    | \[M .{0,2}             # The oldest form of mouse report.
    | [NO] [0-9;]*           # A keypad or arrow key.
    | []P_^X] [^\x00-\x1f]*  # A string, such as a terminal's answer to a question.
    | [ -/]*                 # Anything else, such as a letter with Alt held.
    """,
    re.VERBOSE | re.DOTALL,
)
_NUMBERED_MOUSE_REPORT = re.compile(r"\x1b\[<?[0-9]{1,5};[0-9]{1,5};[0-9]{1,5}[Mm]")


class EscapeSequences:
    """Key bindings that discard unknown escape sequences, and call `on_escape` for the Esc key."""

    def __init__(self, on_escape: Callable[[], None]) -> None:
        self._on_escape = on_escape
        self._sequence: str | None = None  # What has followed Escape, while more is due.
        self._keys_since_lone_escape = 1  # At 0, a `[` or `O` is the rest of a slow arrow key.
        self.bindings = ignoring_bad_mouse_reports()
        self.bindings.add(Keys.Any, filter=Condition(self._is_continued), eager=True)(self._drop)
        self.bindings.add(Keys.Escape, eager=True)(self._begin)

    def after_key(self, _: object) -> None:
        """Count a key since the last lone Escape. Subscribe this to `after_key_press`."""
        self._keys_since_lone_escape += 1

    def _begin(self, event: KeyPressEvent) -> None:
        """Take Escape as the start of a sequence if more keys are waiting, or else as Esc."""
        if event.key_processor.input_queue:
            self._sequence = ""
        else:
            self._sequence, self._keys_since_lone_escape = None, -1  # Escape itself is not counted.
            self._on_escape()

    def _is_continued(self) -> bool:
        """Whether the present key is part of an escape sequence, even one that arrives slowly."""
        is_late_arrow = self._keys_since_lone_escape == 0 and key_in_hand().key in ("[", "O")
        return is_late_arrow or self._sequence is not None

    def _drop(self, event: KeyPressEvent) -> None:
        """Swallow one key of a sequence, and note whether more is due."""
        sequence = (self._sequence or "") + (event.data or "\0")
        self._sequence = sequence if _UNFINISHED.fullmatch(sequence) else None


def ignoring_bad_mouse_reports() -> KeyBindings:
    """Return bindings that drop what only looks like a mouse report, such as `ESC [ 0 m`."""

    @Condition
    def is_bad() -> bool:
        report = key_in_hand().data
        is_oldest_form = report[2:3] == "M" and ord(report[3]) in typical_mouse_events
        return not is_oldest_form and not _NUMBERED_MOUSE_REPORT.fullmatch(report)

    bindings = KeyBindings()
    bindings.add(Keys.Vt100MouseEvent, filter=is_bad)(lambda _: None)
    return bindings


def cut_if_too_long(typed: Buffer) -> None:
    """Stop a line growing at one character past the limit, so that it is still refused."""
    if len(typed.text) > MAX_LINE + 1:
        typed.document = Document(typed.text[: MAX_LINE + 1])


def key_in_hand() -> KeyPress:
    """Return the key that prompt-toolkit is handling just now."""
    keys = get_app().key_processor.key_buffer
    return keys[-1] if keys else KeyPress(Keys.Ignore)
