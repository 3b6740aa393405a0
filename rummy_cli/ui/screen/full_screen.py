"""A full screen of styled lines with keys and a mouse, for key mode and the viewer."""

from asyncio import TimerHandle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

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

from rummy_cli.sitting.waits import OnProgress
from rummy_cli.ui.drawing.console import Console, usable_width
from rummy_cli.ui.drawing.styled_text import Line, Target, padded, paragraphs, wrapped
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.screen.keys import ANY_KEY, Key
from rummy_cli.ui.terminal.escape_sequences import EscapeSequences, cut_if_too_long, key_in_hand
from rummy_cli.ui.terminal.signals import SignalGuard, suspend

Page = Callable[[int], list[Line]]  # It gives lines of text for a width.

_MOUSE_REPORTS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)
_ESCAPE_SECONDS = 0.03  # An Escape with nothing this soon after it is the Esc key.
_MOST_TYPED_ROWS = 5
_LONGEST_MESSAGE = 5  # In sentences or rows. Anything longer gets a page of its own.


class Pane(Protocol):
    """What a full screen shows, with what the keys and the mouse do there."""

    def active_keys(self) -> list[Key]:
        """Return the keys that work just now. Of two with the same name, the first wins."""

    def draw(self, keys: list[Key], width: int, height: int) -> list[Line]:
        """Draw the whole screen, given the keys that work on it."""

    def on_gesture(self, down: Target | None, up: Target | None) -> None:
        """Act on a click or a drag, given where the mouse's button went down and came up."""


class FullScreen:
    """Shows a `Pane`, with a page of text over it or a line to type under it when asked.

    prompt-toolkit follows resizes, and restores the terminal however `run` ends.
    """

    pane: Pane

    def __init__(self, console: Console) -> None:
        self._console = console
        self._page: Page | None = None  # It is shown in place of the pane until a key is pressed.
        self._page_start = 0  # A long page is shown a screen at a time, from this line.
        self._next_page_start: int | None = None
        self._error: BaseException | None = None  # What an action raised, for `run` to raise.
        self._click_epoch = 0  # Goes up whenever a click on the last drawing would be stale.
        self._pressed: tuple[int, Target | None] | None = None  # Where the button went down.
        self._timer: TimerHandle | None = None  # It ends the present pause.
        self._on_hurry: Callable[[], bool] = lambda: True  # Called if a key cuts that pause short.
        self._on_typed: Callable[[str], object] = lambda _: None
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
            mouse_support=True,
        )
        self.app.ttimeoutlen = _ESCAPE_SECONDS
        self.app.key_processor.after_key_press += sequences.after_key
        self._signals = SignalGuard(self.app)

    def run(self) -> None:
        """Show the screen until `close` is called, or an action raises an error."""
        self._signals.run(self.app.run)
        if self._error is not None:
            raise self._error

    def soon(self, action: Callable[[], object]) -> None:
        """From any thread, have the action done and the screen drawn again."""
        self._signals.soon(partial(self._do_and_draw, action))

    def close(self) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit()

    def show_page(self, page: Page | None) -> None:
        """Cover the pane with a page of text, or with None uncover it."""
        self._page, self._page_start, self._next_page_start = page, 0, None
        self._click_epoch += 1

    def show_texts(self, texts: list[str]) -> None:
        """Cover the pane with these sentences or rows."""
        self.show_page(partial(wrapped, texts))

    def page_if_long(self, texts: list[str]) -> list[str]:
        """Return a short message as it is. Show a long one on a page of its own, and return []."""
        if len(texts) <= _LONGEST_MESSAGE:
            return texts
        self.show_texts(texts)
        return []

    def ask_for_text(self, on_typed: Callable[[str], object]) -> None:
        """Open a line at the bottom. Enter passes its text on, and Esc drops it."""
        self._on_typed = on_typed
        self.app.layout.focus(self._typed)

    @contextmanager
    def slow_work(self) -> Iterator[OnProgress]:
        """Surround work that may be slow, and yield the function that it reports progress to.

        A progress bar is shown, Ctrl-C stops the work, and clicks made meanwhile are dropped.
        """
        waiting = self.app.key_processor.input_queue

        def watch(done: int, total: int) -> None:
            if any(press.key == Keys.ControlC for press in waiting):  # It came before the work.
                waiting.clear()
                raise KeyboardInterrupt
            bar.update(done, total)

        with self._signals.interruptible(), ProgressBar() as bar:
            yield watch
        if bar.is_drawn:  # It was written over the screen.
            self.app.renderer.clear()
        waiting.extend(self.app.input.read_keys())
        kept = [press for press in waiting if press.key not in _MOUSE_REPORTS]
        waiting.clear()
        waiting.extend(kept)
        self._click_epoch += 1

    def pause(self, seconds: float, go_on: Callable[[], object], hurry: Callable[[], bool]) -> None:
        """Call `go_on` after that time, or else `hurry` at the first key or click.

        The key is then handled as usual, unless `hurry` returns False.
        """

        def time_is_up() -> None:
            self._timer = None
            self._click_epoch += 1
            self._do_and_draw(go_on)

        assert self.app.loop is not None
        self._timer, self._on_hurry = self.app.loop.call_later(seconds, time_is_up), hurry

    def _end_pause(self) -> bool:
        """End a pause early, if there is one. Return whether the key that did so should count."""
        if self._timer is None:
            return True
        self._timer.cancel()
        self._timer = None
        self._click_epoch += 1
        return self._on_hurry()

    def _do_action(self, action: Callable[[], object]) -> None:
        """Do an action. An error ends `run`, which raises it once the terminal is restored."""
        try:
            action()
        except BaseException as error:
            self._error = error
            self.close()

    def _do_and_draw(self, action: Callable[[], object]) -> None:
        self._do_action(action)
        self.app.invalidate()

    def _bindings(self, sequences: EscapeSequences) -> KeyBindingsBase:
        """Return all the key bindings. A later one takes a key from an earlier one."""
        has_page = Condition(lambda: self._page is not None)
        own = KeyBindings()
        own.add(Keys.Any, filter=~self._is_typing)(lambda _: self._press(key_in_hand().key))
        own.add(Keys.Any, filter=has_page, eager=True)(lambda _: self._turn_page())
        # These come last, so that they work even in the middle of an escape sequence.
        urgent = KeyBindings()
        is_paused = Condition(lambda: bool(self._timer) and key_in_hand().key not in _MOUSE_REPORTS)
        urgent.add(Keys.Any, filter=is_paused, eager=True)(self._skip_pause)
        urgent.add(Keys.ControlC, eager=True)(lambda _: self._interrupt())
        urgent.add(Keys.ControlL, eager=True)(lambda _: self.app.renderer.clear())
        urgent.add(Keys.ControlZ, eager=True)(lambda _: suspend())
        return merge_key_bindings([own, sequences.bindings, urgent])

    def _skip_pause(self, event: KeyPressEvent) -> None:
        """End the pause at a key, and then handle that key as usual unless it is to be dropped."""
        if self._end_pause():
            event.key_processor.feed_multiple(event.key_sequence, first=True)

    def _press(self, pressed: str) -> None:
        """Do what the pane does for a key, which is given by prompt-toolkit's name for it."""
        keys = self.pane.active_keys()
        found = [key for name in (pressed, ANY_KEY) for key in keys if key.answers_to(name)]
        if found:
            self._do_action(found[0].action)

    def _interrupt(self) -> None:
        """Act on Ctrl-C: end any pause, typing or page, and then pass the key to the pane."""
        self._end_pause()
        self._stop_typing()
        self.show_page(None)
        self._press(Keys.ControlC)

    def _escape(self) -> None:
        """Act on Esc: close the page or the typed line, or else pass the key to the pane."""
        if self._page is not None:
            self.show_page(None)
        elif self._is_typing():
            self._stop_typing()
        else:
            self._press(Keys.Escape)

    def _stop_typing(self) -> None:
        self._typed.reset()
        self.app.layout.focus(self._main)

    def _accept_typed(self, typed: Buffer) -> bool:
        """Act on Enter in the typed line: close it, and pass its text to whoever asked."""
        self.app.layout.focus(self._main)
        self._do_action(partial(self._on_typed, typed.text))
        return False  # Empties the line.

    def _typed_rows(self) -> int:
        return min(self._typed.document.line_count, _MOST_TYPED_ROWS)

    def _draw_page(self, page: Page, width: int, height: int) -> list[Line]:
        """Draw the present screenful of a page, and note where the next one starts."""
        lines, end = page(usable_width(width + 1)), self._page_start + max(1, height - 2)
        self._next_page_start = end if end < len(lines) else None
        call = "Press any key." if self._next_page_start is None else "Press any key for more."
        return lines[self._page_start : end] + paragraphs(["", call], width)

    def _turn_page(self) -> None:
        """Show the next screenful of the page, or after the last go back to the pane."""
        if self._next_page_start is None:
            self.show_page(None)
        else:
            self._page_start, self._next_page_start = self._next_page_start, None

    def _render(self) -> StyleAndTextTuples:
        """Draw the screen as prompt-toolkit takes it, with a mouse handler for every cell."""
        size = self.app.output.get_size()
        width = max(usable_width(size.columns), size.columns - 1)
        height = max(1, size.rows - (self._typed_rows() if self._is_typing() else 0))
        keys = self.pane.active_keys()
        if self._page is None:
            lines = self.pane.draw(keys, width, height)
        else:
            lines = self._draw_page(self._page, width, height)
        # In a window too short for all of it, the hand and the keys matter most.
        lines = lines[-height:] + [[]] * (height - len(lines))
        fragments: StyleAndTextTuples = []
        for line in lines:
            for span in padded(line, width):  # Blank cells take clicks too.
                on_mouse = partial(self._on_mouse, self._click_epoch, keys, span.target)
                fragments.append((*self._console.fragment(span), on_mouse))
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _on_mouse(
        self, epoch: int, keys: list[Key], target: Target | None, event: MouseEvent
    ) -> None:
        """Turn a press and a release of the left button into a click or a drag.

        `epoch` and `keys` are those of the drawing under the mouse. A press on a stale one is
        ignored.
        """
        if event.event_type == MouseEventType.MOUSE_DOWN:
            self._pressed = (epoch, target) if event.button == MouseButton.LEFT else None
        elif event.event_type == MouseEventType.MOUSE_UP:
            pressed, self._pressed = self._pressed, None
            if pressed is not None and pressed[0] == self._click_epoch and not self._is_typing():
                self._on_gesture(keys, pressed[1], target)

    def _on_gesture(self, drawn_keys: list[Key], down: Target | None, up: Target | None) -> None:
        """Let a click or a drag end a pause, turn a page, press a button, or go to the pane."""
        if self._timer is not None:
            self._end_pause()
        elif self._page is not None:
            self._turn_page()
        elif down is None or down[0] != "key":
            self._do_action(partial(self.pane.on_gesture, down, up))
        elif down == up:
            drawn = drawn_keys[down[1]]
            for key in self.pane.active_keys():  # It may have gone since it was drawn.
                if (key.names, key.button) == (drawn.names, drawn.button):
                    self._do_action(key.action)
                    break
