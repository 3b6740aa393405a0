"""The prompt-toolkit prompt: completion, history and the toolbar."""

import os
from asyncio import get_running_loop
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions, is_done
from prompt_toolkit.input.typeahead import clear_typeahead, get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.completion import generate_completions
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.widgets import CompletionsToolbar

from rummy_cli.notation.marks import unmarked
from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.waits import Awaited, Wait
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Span, safe
from rummy_cli.ui.prompt.completion import completions
from rummy_cli.ui.terminal.escape_sequences import cut_if_too_long, ignoring_bad_mouse_reports
from rummy_cli.ui.terminal.signals import SignalGuard, suspend


class LineEditor(Completer):
    """Reads lines with prompt-toolkit, and completes the commands in them."""

    def __init__(self, console: Console) -> None:
        # The stock toolbar needs cursor-position reports, which stall terminals that give none.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._console = console
        # Each seat has its own prompt, since a shared history would show one's cards to another.
        self._commands: dict[int, PromptSession[str]] = defaultdict(self._command_prompt)
        self._questions: PromptSession[str] = _prompt()
        self._wait = Wait(Awaited.MOVE, 0)
        self._draft = Document()  # What was half typed when news came.
        self._scene: Scene | None = None
        self._news_from: Connection | None = None  # Whose news ends the present prompt.

    def ask(
        self, message: str, command: Wait | None, scene: Scene | None, news_from: Connection | None
    ) -> str | None:
        """Prompt with `message` and read a line. Return None if `news_from` has events first.

        What was half typed then comes back with the next prompt. Given a `command` wait, the line
        has a history, a toolbar, and completion from the `scene`.
        """
        prompt = self._questions
        if command is not None:
            prompt, self._wait = self._commands[command.seat], command
            self._scene = None if command.kind is Awaited.ENTRY else scene
        app, guard = prompt.app, SignalGuard(prompt.app)
        self._news_from = news_from

        def give_way() -> None:
            if self._news_from is not None and self._news_from.has_news():
                self._draft, app.erase_when_done = prompt.default_buffer.document, True
                app.exit()

        if news_from is not None:
            news_from.on_news = partial(guard.soon, give_way)
            app.pre_run_callables.append(news_from.on_news)
        draft, self._draft, app.erase_when_done = self._draft, Document(), False
        return guard.run(partial(prompt.prompt, message, default=draft))

    def pause(self, lines: list[Line]) -> None:
        """Show lines for the console's `pace` in seconds, and then erase them.

        A key ends the pause, and is kept for the next prompt.
        """
        bindings = KeyBindings()

        @bindings.add(Keys.Any, eager=True)
        def skip(event: KeyPressEvent) -> None:
            event.app.exit()
            event.key_processor.feed_multiple(event.key_sequence, first=True)

        def start_clock() -> None:
            get_running_loop().call_later(self._console.pace, lambda: app.is_done or app.exit())

        text = [self._console.fragment(span) for line in lines for span in (Span("\n"), *line)]
        window = Window(
            FormattedTextControl([*text[1:]], show_cursor=False), dont_extend_height=True
        )
        app = Application[None](Layout(window), key_bindings=bindings, erase_when_done=True)
        app.pre_run_callables.append(start_clock)
        if not self._draft.text:  # Typing has skipped the wait already.
            SignalGuard(app).run(app.run)

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.current_line_before_cursor
        begun = typed.replace(";", " ").rpartition(" ")[2]
        for word in completions(self._scene, typed, self._wait.commands) if self._scene else ():
            yield Completion(word, -len(begun))

    def forget_keys(self) -> None:
        """Drop the keys that were typed ahead."""
        clear_typeahead(self._questions.app.input)

    def has_text(self, command: Wait) -> bool:
        """Whether anything was typed at the latest prompt for this wait's seat."""
        return bool(self._commands[command.seat].default_buffer.text)

    def take_ctrl_c(self) -> bool:
        """Return whether Ctrl-C is among the keys typed ahead, and if so drop them all.

        One pressed just after Enter comes as a key, since the terminal was still in raw mode.
        """
        keyboard = self._questions.app.input
        waiting = get_typeahead(keyboard) + keyboard.read_keys()
        is_pressed = any(press.key == Keys.ControlC for press in waiting)
        store_typeahead(keyboard, [] if is_pressed else waiting)
        return is_pressed

    def _command_prompt(self) -> PromptSession[str]:
        """Make a prompt with one line under it for cues or completions, and no pop-up."""
        prompt = _prompt(self)
        toolbar = Window(
            FormattedTextControl(lambda: f" {toolbar_text(self._wait.cues, self._console.width)}"),
            height=1,
            style="reverse" if self._console.colour else "",
        )
        layout = prompt.layout.container
        assert isinstance(layout, HSplit)
        layout.children.append(ConditionalContainer(toolbar, ~is_done & ~has_completions))
        layout.children.append(ConditionalContainer(CompletionsToolbar(), ~is_done))
        return prompt


def toolbar_text(cues: list[str], width: int) -> str:
    """Join as many of the cues as fit the width. Their cards stay as they would be typed."""
    parts = list(map(unmarked, cues))
    while len(parts) > 1 and len("   ".join(parts)) > width:
        parts.pop()
    return safe("   ".join(parts))


def _prompt(completer: Completer | None = None) -> PromptSession[str]:
    """Make a prompt with the bindings and the limit on length that every line has."""
    bindings = ignoring_bad_mouse_reports()
    bindings.add("tab")(generate_completions)
    bindings.add(Keys.ControlZ)(lambda _: suspend())
    prompt = PromptSession[str](
        completer=completer,
        complete_style=CompleteStyle.READLINE_LIKE,  # The one style with no pop-up.
        key_bindings=bindings,
    )
    prompt.default_buffer.on_text_changed += cut_if_too_long
    return prompt
