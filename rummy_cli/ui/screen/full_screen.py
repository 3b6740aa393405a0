"""A full-screen page of styled lines with keys and a mouse, for key mode and the replay viewer."""

import signal
from collections.abc import Callable
from typing import TypeVar

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from rummy_cli.ui.drawing.console import Console, usable_width
from rummy_cli.ui.drawing.styled_text import Line, Span, Target, flow

Drawing = Callable[[int, int], list[Line]]  # From a width and a height.
Gesture = Callable[[Target | None, Target | None], None]  # Where the button went down and up.

_Input = TypeVar("_Input")
_KEY_NAMES = {" ": "space", "c-m": "enter", "c-j": "enter", "c-h": "backspace"}
# prompt-toolkit binds these itself, so the catch-all alone would not get them.
_NAMED_KEYS = ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "escape"]
_NAMED_KEYS += ["c-m", "c-j", "c-h", "c-c", "c-d"]


class FullScreen:
    """prompt-toolkit follows resizes, and restores the terminal however `run` ends."""

    def __init__(
        self,
        console: Console,
        draw: Drawing,
        on_key: Callable[[str], None],
        gesture: Gesture | None = None,
    ) -> None:
        """`on_key` gets a character, or a name such as "left", "enter" or "c-c"."""
        self._console, self._draw, self._on_key, self._gesture = console, draw, on_key, gesture
        self._lines: list[Line] = []
        self._pressed: Target | None = None
        bindings = KeyBindings()
        for key in (Keys.Any, *_NAMED_KEYS):
            bindings.add(key, eager=key == "escape")(self._press)
        page = _Page(self._render, lambda event: self._guarded(self._on_mouse, event))
        self.app: Application[None] = Application(
            Layout(Window(page, always_hide_cursor=True)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=gesture is not None,
        )
        self.app.ttimeoutlen = 0.05

    def run(self) -> None:
        def terminate(*_: object) -> None:
            assert self.app.loop is not None
            self.app.loop.call_soon_threadsafe(lambda: self.close(SystemExit(143)))

        before = signal.signal(signal.SIGTERM, terminate)
        try:
            self.app.run(set_exception_handler=False)
        finally:
            signal.signal(signal.SIGTERM, before)

    def close(self, error: BaseException | None = None) -> None:
        if self.app.is_done:
            return
        if error is None:
            self.app.exit()
        else:
            self.app.exit(exception=error)

    def _press(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        key = pressed.value if isinstance(pressed, Keys) else pressed
        self._guarded(self._on_key, _KEY_NAMES.get(key, key))

    def _guarded(self, handler: Callable[[_Input], None], given: _Input) -> None:
        """An error ends `run`, which raises it again once the terminal is restored."""
        try:
            if not self.app.is_done:
                handler(given)
        except Exception as error:
            self.close(error)

    def _render(self) -> ANSI:
        size = self.app.output.get_size()
        # In a window too short for all of it, the hand and the keys matter most.
        self._lines = self._draw(usable_width(size.columns), size.rows)[-size.rows :]
        return ANSI("\n".join(map(self._console.render, self._lines)))

    def _on_mouse(self, event: MouseEvent) -> None:
        target = self._target_at(event.position.y, event.position.x)
        if event.event_type == MouseEventType.MOUSE_DOWN:
            self._pressed = target if event.button == MouseButton.LEFT else None
        elif event.event_type == MouseEventType.MOUSE_UP and self._gesture is not None:
            pressed, self._pressed = self._pressed, None
            self._gesture(pressed, target)

    def _target_at(self, row: int, column: int) -> Target | None:
        for span in self._lines[row] if row < len(self._lines) else []:
            column -= len(span.text)
            if column < 0:
                return span.target
        return None


class _Page(FormattedTextControl):
    def __init__(self, text: Callable[[], ANSI], on_mouse: Callable[[MouseEvent], None]) -> None:
        super().__init__(text, focusable=True, show_cursor=False)
        self._on_mouse = on_mouse

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        self._on_mouse(mouse_event)


def key_legend(entries: list[tuple[str, str]], width: int) -> list[Line]:
    return flow([[Span(key, "note bold"), Span(f" {use}")] for key, use in entries], width, gap=2)
