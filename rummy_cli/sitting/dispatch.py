"""From a typed line to its commands, and from each of those to the function that runs it."""

import re

from rummy_cli.engine.moves import VERBS
from rummy_cli.notation.parser import SHORT_VERBS, is_cards, read_cards, split_verb
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.commands import COMMANDS, Request, command_in, discard_lone_card
from rummy_cli.sitting.events import Steps
from rummy_cli.sitting.help_topics import COMMANDS_FOR_WORDS, NOT_MOVES, TOPICS
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError
from rummy_cli.support.wording import quoted, suggestion

_SHELL_COMMANDS = ("learn", "practice", "stats")


def split_commands(text: str) -> list[str]:
    """The commands of a line, or of several that were pasted, without their comments."""
    return [each for line in text.splitlines() for each in _split_line(line)]


def _split_line(line: str) -> list[str]:
    # A file's name may hold a `#`.
    comment = r"(?:^|\s)#" if split_verb(line)[0] == "save" else "[#＃]"
    line = re.split(comment, line, maxsplit=1)[0]
    commands: list[str] = []
    for text in filter(plain, re.split("[;；\u037e]", line)):
        if commands and _is_open_hint(commands[-1]) and _ends_or_lays(text):
            commands[-1] += f"; {text.strip()}"
        else:
            commands.append(text.strip())
    return commands


def _is_open_hint(command: str) -> bool:
    """In `hint meld 7s 7h 7c; 9c`, the discard is part of the question and must not be played."""
    word, play = split_verb(command)
    return word == "hint" and _verb_of(play.rpartition(";")[2]) in ("take", "meld", "layoff")


def _ends_or_lays(text: str) -> bool:
    return _verb_of(text) in ("meld", "layoff", "discard")


def _verb_of(text: str) -> str | None:
    if found := command_in(text):
        return found.name
    return "discard" if is_cards(text) else None


def dispatch(request: Request) -> Steps[None]:
    """Run one command. A refused one raises RummyError and changes nothing."""
    policy, found = request.policy, command_in(request.text)
    if policy.take_entry(request.text):
        return
    if found is None and not is_cards(request.text):
        raise UnreadableMoveError(_why_no_command(request.text))
    if found is not None:
        if found.name in policy.barred:
            raise IllegalMoveError(policy.barred[found.name])
        if request.argument and not found.arguments and found.name not in VERBS:
            raise UnreadableMoveError(f"{found.name} takes nothing after it")
    if steps := (found.run if found else discard_lone_card)(request):
        yield from steps


def _why_no_command(text: str) -> str:
    word, rest = split_verb(text.removesuffix("!"))
    if word in _SHELL_COMMANDS or (word == "rummy" and rest):
        command = f"rummy {rest if word == 'rummy' else word}"
        return f"that is for the shell. Type quit, which keeps this game, and then run {command}"
    if word in NOT_MOVES:
        return NOT_MOVES[word]
    if word[:1] in SHORT_VERBS and is_cards(word[1:]):
        return f"put a space after the command: {word[0]} {word[1:]}"
    if word[:1].isdigit():
        read_cards(text)  # Raises the error that says how a card is written.
    for each in re.findall("[a-z]+", plain(text)):
        if each in COMMANDS_FOR_WORDS or (each != word and each in TOPICS):
            meant = COMMANDS_FOR_WORDS.get(each, f"help {each}")
            return f"{quoted(word)} is not a command: try {meant}"
    hint = suggestion(word, (each.name for each in COMMANDS), "type help for the list")
    return f"{quoted(word)} is not a command: {hint}"
