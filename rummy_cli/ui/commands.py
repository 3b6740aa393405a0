"""The one registry of commands, behind dispatch, help and completion."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rummy_cli.engine.errors import UnreadableMoveError, quoted, suggestion
from rummy_cli.engine.moves import VERBS
from rummy_cli.engine.notation import SHORT_VERBS, plain, read_cards, split_verb
from rummy_cli.ui import actions
from rummy_cli.ui.actions import Reply, Request
from rummy_cli.ui.session import Session


class Command(NamedTuple):
    name: str
    arguments: str  # An example of them; empty where it takes none.
    summary: str
    run: Callable[[Request], Reply]
    shorts: tuple[str, ...] = ()

    @property
    def aliases(self) -> list[str]:
        return [
            *self.shorts,
            *(word for word, kind in SHORT_VERBS.items() if VERBS[kind] == self.name),
        ]


def _help(request: Request) -> Reply:
    shown = [_find(request.argument)] if request.argument else COMMANDS
    lines = [
        f"{f'{each.name} {each.arguments}':<16}{' '.join(each.aliases):<8}{each.summary}"
        for each in shown
    ]
    footer = "Cards look like 7s, 10d, Kh. Join commands with ; and press Tab to complete."
    if request.argument:
        return Reply(lines)
    usage = [line[:24].rstrip() for line in lines]
    return Reply([*lines, footer], narrow=[*usage, "Cards look like 7s, 10d, Kh."])


COMMANDS = (
    Command("draw", "", "draw from the stock", actions.make_move),
    Command("take", "", "take the top discard", actions.make_move),
    Command("meld", "7s 7h 7c", "lay a set or a run (5-7h); alone, lay all you can", actions.meld),
    Command("layoff", "8h on 1", "add cards to a meld on the table", actions.make_move),
    Command("discard", "Kd", "end your turn; the card alone does it too", actions.make_move),
    Command("undo", "", "take back this turn's melds and lay-offs", actions.undo, ("u",)),
    Command("sort", "[suit]", "melds first, or by suit or by rank", actions.sort, ("s",)),
    Command("move", "7s 1", "put a card at a place in your hand", actions.move_card),
    Command("hint", "", "the best play, and why", actions.hint),
    Command("odds", "", "the cards that would improve your hand", actions.odds),
    Command("pile", "", "the discards so far", actions.pile),
    Command("table", "", "show the table again", actions.show_table),
    Command("score", "", "the totals", actions.score),
    Command("rules", "", "the rules of this game", actions.rules),
    Command("save", "[FILE]", "say where the game is saved, or save a copy", actions.save),
    Command("help", "[meld]", "this list", _help, ("?", "h")),
    Command("quit", "", "leave; Ctrl-D does too", actions.leave, ("q", "exit")),
)
BY_WORD = {word: command for command in COMMANDS for word in (command.name, *command.aliases)}


def split_line(line: str) -> list[str]:
    """The commands of a line, without its comment. A file's name may hold a `#`."""
    comment = r"(?:^|\s)#" if split_verb(line)[0] == "save" else "[#＃]"
    line = re.split(comment, line, maxsplit=1)[0]
    return [text.strip() for text in re.split("[;；\u037e]", line) if plain(text)]


def dispatch(session: Session, text: str, confirmed: bool = False) -> Reply:
    """Run one command. A refused one raises RummyError and changes nothing."""
    request = Request(session, text, confirmed)
    word, argument = split_verb(text)
    if word not in BY_WORD and _is_cards(text):
        return actions.discard_lone_card(request)
    command = _find(word)
    if argument and not command.arguments and command.name not in VERBS:
        raise UnreadableMoveError(f"{command.name} takes nothing after it")
    return command.run(request)


def _find(word: str) -> Command:
    if word in BY_WORD:
        return BY_WORD[word]
    if word[:1] in SHORT_VERBS and _is_cards(word[1:]):
        raise UnreadableMoveError(f"put a space after the command: {word[0]} {word[1:]}")
    if word[:1].isdigit():
        read_cards(word)  # Raises the error that says how a card is written.
    hint = suggestion(word, (command.name for command in COMMANDS), "type help for the list")
    raise UnreadableMoveError(f"{quoted(word)} is not a command: {hint}")


def _is_cards(text: str) -> bool:
    try:
        return bool(read_cards(text))
    except UnreadableMoveError:
        return False
