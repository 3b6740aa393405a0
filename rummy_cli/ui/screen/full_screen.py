"""A full screen of styled lines with keys and a mouse, for key mode and the replay viewer."""

from asyncio import TimerHandle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import (
    KeyBindings,
    KeyBindingsBase,
    KeyPressEvent,
    merge_key_bindings,
)
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from rummy_cli.ui.drawing.console import Console, usable_width
from rummy_cli.ui.drawing.styled_text import Line, Target, padded, paragraphs
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.screen.keys import Key
from rummy_cli.ui.terminal.escape_sequences import EscapeSequences, cut_if_too_long, key_in_hand
from rummy_cli.ui.terminal.signals import SignalGuard, suspend

Drawing = Callable[[int, int], list[Line]]  # From a width and a height.
Gesture = Callable[[Target | None, Target | None], None]  # Where the button went down and up.

_MOUSE_REPORTS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)
_ESCAPE_SECONDS = 0.03  # An Escape with nothing this soon after it is the Esc key.
_MOST_TYPED_ROWS = 5
_LONGEST_MESSAGE = 5  # In sentences or rows.


class FullScreen:
    """prompt-toolkit follows resizes, and restores the terminal however `run` ends."""

    def __init__(
        self,
        console: Console,
        draw: Drawing,
        keys: list[Key],
        gesture: Gesture | None = None,
    ) -> None:
        self._console, self._draw, self._gesture = console, draw, gesture
        self._keys = keys
        self._page: list[str] = []  # Shown in place of the drawing until a key is pressed.
        self._page_start = 0  # A long page is shown a screen at a time, from this line.
        self._next_page_start: int | None = None
        self._error: BaseException | None = None
        self._scene_number = 0  # Goes up whenever a click on the last drawing would be stale.
        self._pressed: tuple[int, Target | None] | None = None
        self._timer: TimerHandle | None = None
        self._on_hurry: Callable[[], bool] = lambda: True
        self._on_typed: Callable[[str], None] = lambda _: None
        # It keeps no history, which would show one person's cards to the next.
        self._typed = Buffer(
            history=DummyHistory(), multiline=False, accept_handler=self._accept_typed
        )
        self._typed.on_text_changed += cut_if_too_long
        self._is_typing = has_focus(self._typed)
        self._main = Window(FormattedTextControl(self._render, focusable=True, show_cursor=False))
        typed = BufferControl(self._typed, [BeforeInput(":")])
        typing = Window(typed, height=self._typed_rows, wrap_lines=True)
        sequences = EscapeSequences(self._escape)
        self.app: Application[None] = Application(
            Layout(HSplit([self._main, ConditionalContainer(typing, self._is_typing)])),
            key_bindings=self._bindings(sequences),
            full_screen=True,
            mouse_support=gesture is not None,
        )
        self.app.ttimeoutlen = _ESCAPE_SECONDS
        self.app.key_processor.after_key_press += sequences.after_key
        self._signals = SignalGuard(self.app)

    def run(self) -> None:
        self._signals.run(self.app.run)
        self._timer = None
        if self._error is not None:
            raise self._error

    def soon(self, action: Callable[[], object]) -> None:
        """From any thread, have the action done and the screen drawn again."""
        self._signals.soon(partial(self._do_and_draw, action))

    def _do_and_draw(self, action: Callable[[], object]) -> None:
        self.guarded(action)
        self.app.invalidate()

    def close(self) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit()

    def show_page(self, texts: list[str]) -> None:
        self._page, self._page_start, self._next_page_start = texts, 0, None
        self._scene_number += 1

    def page_if_long(self, texts: list[str]) -> list[str]:
        """Returns those that are left to be shown under the table: all of them, or none."""
        if len(texts) <= _LONGEST_MESSAGE:
            return texts
        self.show_page(texts)
        return []

    def ask_for_text(self, on_typed: Callable[[str], None]) -> None:
        """Open a line at the bottom. Enter passes its text on, and Esc drops it."""
        self._on_typed = on_typed
        self.app.layout.focus(self._typed)

    @contextmanager
    def changing_scene(self) -> Iterator[Callable[[int, int], None]]:
        """For work that may be slow. Ctrl-C stops it, and clicks made meanwhile are dropped.

        The work may tell its progress to the function that is given.
        """
        waiting = self.app.key_processor.input_queue
        with self._signals.interruptible(), ProgressBar() as bar:
            yield bar.update
        if bar.is_drawn:  # It was written over the screen.
            self.app.renderer.clear()
        waiting.extend(self.app.input.read_keys())
        kept = [press for press in waiting if press.key not in _MOUSE_REPORTS]
        waiting.clear()
        waiting.extend(kept)
        self._scene_number += 1

    def pause(self, seconds: float, go_on: Callable[[], object], hurry: Callable[[], bool]) -> None:
        """Call `go_on` after that time, or else `hurry` at the first key or click.

        The key is then handled as usual, unless `hurry` returns False.
        """

        def time_is_up() -> None:
            self._timer = None
            self._scene_number += 1
            self._do_and_draw(go_on)

        assert self.app.loop is not None
        self._timer, self._on_hurry = self.app.loop.call_later(seconds, time_is_up), hurry

    def _hurry(self, event: KeyPressEvent | None = None) -> None:
        assert self._timer is not None
        self._timer.cancel()
        self._timer = None
        self._scene_number += 1
        if self._on_hurry() and event is not None:
            event.key_processor.feed_multiple(event.key_sequence, first=True)

    def has_ctrl_c_waiting(self) -> bool:
        return any(press.key == Keys.ControlC for press in self.app.key_processor.input_queue)

    def guarded(self, action: Callable[[], object]) -> None:
        """An error ends `run`, which raises it again once the terminal is restored."""
        try:
            action()
        except BaseException as error:
            self._error = error
            self.close()

    def _bindings(self, sequences: EscapeSequences) -> KeyBindingsBase:
        has_page = Condition(lambda: bool(self._page))
        own = KeyBindings()
        for key in self._keys:
            is_active = Condition(key.is_active) & ~self._is_typing & ~has_page
            for name in key.spellings():
                own.add(name, filter=is_active)(partial(self._press, key))
        own.add(Keys.Any, filter=has_page)(lambda _: self._turn_page())
        own.add(Keys.ControlD, filter=~self._is_typing)(lambda _: self.close())
        # These come last, so that they work even in the middle of an escape sequence.
        urgent = KeyBindings()
        is_paused = Condition(lambda: bool(self._timer) and key_in_hand().key not in _MOUSE_REPORTS)
        urgent.add(Keys.Any, filter=is_paused, eager=True)(self._hurry)
        urgent.add(Keys.ControlC, eager=True)(lambda _: self.close())
        urgent.add(Keys.ControlZ, eager=True)(lambda _: suspend())
        return merge_key_bindings([own, sequences.bindings, urgent])

    def _press(self, key: Key, _: object = None) -> None:
        self.guarded(key.action)

    def _escape(self) -> None:
        if self._is_typing():
            self._typed.reset()
            self.app.layout.focus(self._main)
        elif self._page:
            self.show_page([])
        elif keys := [
            k for k in self._keys if k.spellings() & {"escape", "<any>"} and k.is_active()
        ]:
            self._press(keys[0])

    def _accept_typed(self, typed: Buffer) -> bool:
        self.app.layout.focus(self._main)
        self.guarded(partial(self._on_typed, typed.text))
        return False  # Empties the line.

    def _typed_rows(self) -> int:
        return min(self._typed.document.line_count, _MOST_TYPED_ROWS)

    def _page_lines(self, width: int, height: int) -> list[Line]:
        lines, end = (
            paragraphs(self._page, usable_width(width + 1)),
            self._page_start + max(1, height - 2),
        )
        self._next_page_start = end if end < len(lines) else None
        call = "Press any key." if self._next_page_start is None else "Press any key for more."
        return lines[self._page_start : end] + paragraphs(["", call], width)

    def _turn_page(self) -> None:
        if self._next_page_start is None:
            self.show_page([])
        else:
            self._page_start, self._next_page_start = self._next_page_start, None

    def _render(self) -> StyleAndTextTuples:
        size = self.app.output.get_size()
        width = max(usable_width(size.columns), size.columns - 1)
        height = max(1, size.rows - (self._typed_rows() if self._is_typing() else 0))
        lines = self._page_lines(width, height) if self._page else self._draw(width, height)
        # In a window too short for all of it, the hand and the keys matter most.
        lines = lines[-height:] + [[]] * (height - len(lines))
        fragments: StyleAndTextTuples = []
        for line in lines:
            for span in padded(line, width):  # Blank cells take clicks too.
                on_mouse = partial(self._on_mouse, self._scene_number, span.target)
                fragments.append((*self._console.fragment(span), on_mouse))
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _on_mouse(self, scene_number: int, target: Target | None, event: MouseEvent) -> None:
        if event.event_type == MouseEventType.MOUSE_DOWN:
            self._pressed = (scene_number, target) if event.button == MouseButton.LEFT else None
        elif event.event_type == MouseEventType.MOUSE_UP:
            pressed, self._pressed = self._pressed, None
            if pressed is None or pressed[0] != self._scene_number or self._is_typing():
                return
            if self._timer is not None:
                self._hurry()
            elif self._page:
                self._turn_page()
            elif self._gesture is not None:
                self.guarded(partial(self._gesture, pressed[1], target))
