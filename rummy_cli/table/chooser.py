"""The menu that asks whom to play, and under which rules."""

from rummy_cli.bots.roster import LEVELS, OFFERED_LEVELS
from rummy_cli.engine.errors import RummyError, SetupError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.notation.house_rules import PRESETS, rules_text
from rummy_cli.table.events import Awaited, Refused, Said, Steps, Wait, answer_to
from rummy_cli.table.new_games import NextGame, read_new_game, same_again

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


def choose_game(last: GameState, seat: int) -> Steps[NextGame | None]:
    """None if the person backs out."""
    usual, opponents = same_again(last), None
    yield Said(["A new game. Enter keeps what is in brackets, and q goes back."], "bold")
    while True:
        try:
            if opponents is None:
                typed = yield from _choose_opponents(usual, seat)
                if typed is None:
                    return None
                read_new_game(f"{typed} standard", last)  # A wrong level is refused at once.
                opponents = typed
                yield _offer(_PRESETS)
            rules = yield from _ask(seat, f"Rules? [{rules_text(usual.rules)}]")
            if rules is None:
                return None
            return read_new_game(f"{opponents} {_named(rules, list(PRESETS))}", last)
        except RummyError as error:
            yield Refused(str(error))


def _choose_opponents(usual: NextGame, seat: int) -> Steps[str | None]:
    most, before = MAX_PLAYERS - 1, [kind.text for kind in usual.opponents]
    number = yield from _ask(seat, f"How many opponents, 1 to {most}? [{len(before)}]")
    if number is None:
        return None
    number = _NUMBERS.get(number, number)
    if number not in ("", *map(str, range(1, most + 1))):
        raise SetupError(f"type a number from 1 to {most}")
    count = int(number or len(before))
    default = before if count == len(before) else ["normal"] * count
    yield _offer(_LEVELS)
    question = "Level?" if count == 1 else "Levels, one for all or one each?"
    answer = yield from _ask(seat, f"{question} [{' '.join(default)}]")
    if not answer:
        return None if answer is None else "" if default is before else " ".join(default)
    levels = _named(answer, list(_LEVELS)).split()
    if len(levels) not in (1, count):
        raise SetupError(f"name one level for all {count}, or one for each")
    return " ".join(levels * (count // len(levels)))


def _ask(seat: int, question: str) -> Steps[str | None]:
    return answer_to(Wait(Awaited.CHOICE, seat, question))


def _offer(choices: dict[str, str]) -> Said:
    return Said([f"  {n}. {name}: {choices[name]}" for n, name in enumerate(choices, 1)])


def _named(answer: str, choices: list[str]) -> str:
    """A choice may be given by its number."""
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    return " ".join(numbered.get(word, word) for word in answer.replace(",", " ").split())
