"""The prompt-toolkit prompt: completion, history and the toolbar."""

import os
from collections.abc import Iterator
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions, is_done
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding.bindings.completion import generate_completions
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.widgets import CompletionsToolbar

from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.completion import completions, next_step
from rummy_cli.ui.terminal.escape_sequences import ignoring_bad_mouse_reports
from rummy_cli.ui.terminal.signals import SignalGuard, suspend


class _LegalCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.current_line_before_cursor
        begun = typed.replace(";", " ").rpartition(" ")[2]
        for word in completions(self._session, typed):
            yield Completion(word, -len(begun))


class LineEditor:
    def __init__(self, session: Session, console: Console) -> None:
        # The stock toolbar needs cursor-position reports, which stall terminals that give none.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._session = session
        # A prompt a person, since a shared history would show one's cards to the other.
        self._commands = {seat: _command_prompt(session, console) for seat in session.people}
        self._questions: PromptSession[str] = _prompt()

    def ask(self, message: str, is_command: bool) -> str:
        prompt = self._commands[self._session.seat] if is_command else self._questions
        return SignalGuard(prompt.app).run(partial(prompt.prompt, message))

    def has_ctrl_c_waiting(self) -> bool:
        """One pressed just after Enter comes as a key, since the terminal was still in raw mode."""
        keyboard = self._questions.app.input
        waiting = get_typeahead(keyboard) + keyboard.read_keys()
        store_typeahead(keyboard, waiting)
        return any(press.key == Keys.ControlC for press in waiting)


def _prompt(completer: Completer | None = None) -> PromptSession[str]:
    bindings = ignoring_bad_mouse_reports()
    bindings.add("tab")(generate_completions)
    bindings.add(Keys.ControlZ)(lambda _: suspend())
    return PromptSession(
        completer=completer,
        complete_style=CompleteStyle.READLINE_LIKE,  # The one style with no pop-up.
        key_bindings=bindings,
    )


def _command_prompt(session: Session, console: Console) -> PromptSession[str]:
    """Advice and completions share one line under it: a pop-up would push the table away."""
    prompt = _prompt(_LegalCompleter(session))
    toolbar = Window(
        FormattedTextControl(lambda: f" {next_step(session, console.width)}"),
        height=1,
        style="reverse" if console.colour else "",
    )
    layout = prompt.layout.container
    assert isinstance(layout, HSplit)
    layout.children.append(ConditionalContainer(toolbar, ~is_done & ~has_completions))
    layout.children.append(ConditionalContainer(CompletionsToolbar(), ~is_done))
    return prompt
