"""The questions between games: what to do next, and whom to play under which rules."""

from rummy_cli.bots.roster import (
    LEVELS,
    OFFERED_LEVELS,
)
from rummy_cli.engine.errors import RummyError, SetupError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.notation.house_rules import PRESETS, rules_text
from rummy_cli.notation.parser import split_verb
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line
from rummy_cli.ui.play.next_game import AfterGame, NextGame, read_new_game, same_again
from rummy_cli.ui.prompt.terminal_input import TerminalInput

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_LEVELS = {name: LEVELS[name].summary for name in OFFERED_LEVELS} | {
    "human": "another person at this keyboard"
}
_PRESETS = {
    "standard": "the basic game",
    "club": "one meld a turn, meld before you lay off, end with a discard",
    "round-the-corner": "K A 2 is a run, and an ace counts 11",
    "block": "the round ends when the stock runs out",
}


def what_next(game: GameState, keyboard: TerminalInput) -> NextGame | AfterGame | None:
    """None to leave."""
    while answer := keyboard.answer_to(
        "What next: again, review, practice or new? (Enter leaves):"
    ):
        word, rest = split_verb(answer)
        if word in ("a", "again", "rematch") or answer == "play again":
            return same_again(game)
        if word in ("r", "review", "analyze", "analyse"):
            return AfterGame.REVIEW
        if word in ("p", "practice", "practise"):
            return AfterGame.PRACTICE
        try:
            if word not in ("n", "new"):
                raise SetupError(
                    "again is a rematch, review shows your mistakes, practice sets them as "
                    "puzzles, and new offers other opponents"
                )
            return read_new_game(rest, game)
        except RummyError as error:
            keyboard.refuse(str(error))
    return None


def choose_game(game: GameState, console: Console, keyboard: TerminalInput) -> NextGame | None:
    """None if the person backs out."""
    usual = same_again(game)
    console.say("A new game. Enter keeps what is in brackets, and q goes back.", style="bold")
    opponents = None
    while True:
        try:
            if opponents is None:
                typed = _choose_opponents(usual, console, keyboard)
                if typed is None:
                    return None
                read_new_game(f"{typed} standard", game)  # A wrong level is refused at once.
                opponents = typed
                _offer(_PRESETS, console)
            rules = keyboard.answer_to(f"Rules? [{rules_text(usual.rules)}]")
            if rules is None:
                return None
            chosen = read_new_game(f"{opponents} {_named(rules, list(PRESETS))}", game)
            return chosen._replace(is_chosen=True)
        except RummyError as error:
            keyboard.refuse(str(error))


def _choose_opponents(usual: NextGame, console: Console, keyboard: TerminalInput) -> str | None:
    most, before = MAX_PLAYERS - 1, [kind.text for kind in usual.opponents]
    number = keyboard.answer_to(f"How many opponents, 1 to {most}? [{len(before)}]")
    if number is None:
        return None
    number = _NUMBERS.get(number, number)
    if number not in ("", *map(str, range(1, most + 1))):
        raise SetupError(f"type a number from 1 to {most}")
    count = int(number or len(before))
    default = before if count == len(before) else ["normal"] * count
    _offer(_LEVELS, console)
    question = "Level?" if count == 1 else "Levels, one for all or one each?"
    answer = keyboard.answer_to(f"{question} [{' '.join(default)}]")
    if not answer:
        return None if answer is None else "" if default is before else " ".join(default)
    levels = _named(answer, list(_LEVELS)).split()
    if len(levels) not in (1, count):
        raise SetupError(f"name one level for all {count}, or one for each")
    return " ".join(levels * (count // len(levels)))


def _offer(choices: dict[str, str], console: Console) -> None:
    console.say(*(f"  {n}. {name}: {choices[name]}" for n, name in enumerate(choices, 1)))


def _named(answer: str, choices: list[str]) -> str:
    """A choice may be given by its number."""
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    return " ".join(numbered.get(word, word) for word in answer.replace(",", " ").split())


def show_in_pages(lines: list[Line], console: Console, keyboard: TerminalInput) -> None:
    """A page ends at a blank line where it can, so that a table stays with its comment."""
    height = max(4, console.size.lines - 2)
    while len(lines) > height:
        end = max((at for at in range(1, height + 1) if not lines[at]), default=height)
        console.show(lines[:end])
        lines = lines[end:]
        if not keyboard.wait("more"):
            return
    console.show(lines)
