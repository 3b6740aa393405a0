"""The menu that asks whom to play, under which rules, and for how long."""

import re
from dataclasses import replace

from rummy_cli.bots.roster import LEVELS, OFFERED_LEVELS
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.notation.house_rules import PRESETS, house_rule_words, parse_rules
from rummy_cli.sitting.events import Awaited, Refused, Said, Steps, Wait, answer_to
from rummy_cli.sitting.new_games import NextGame, read_new_game, same_again
from rummy_cli.support.errors import RummyError, SetupError
from rummy_cli.support.wording import counted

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
_LENGTHS = {
    "100 points": "a short game, which one good hand can win",
    "500 points": "a long game, in which skill tells",
    "5 deals": "or any other number of deals or points",
}
_LENGTH = re.compile(r"(?P<number>[0-9]{1,9}) ?(?P<unit>points?|deals?|)")
_LOWEST_BARE_TARGET = 25  # A smaller number with no unit may well mean deals.


def choose_game(last: GameState, seat: int) -> Steps[NextGame | None]:
    """None if the person backs out."""
    usual, opponents, wanted = same_again(last), None, None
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
            if wanted is None:
                words = house_rule_words(usual.rules, leaving_out=("target", "deals"))
                rules = yield from _ask(seat, f"Rules? [{' '.join(words) or 'standard'}]")
                if rules is None:
                    return None
                wanted = read_new_game(f"{opponents} {_named(rules, list(PRESETS))}", last)
                if "target=" in rules or "deals=" in rules:
                    return wanted._replace(is_chosen=True)
                yield _offer(_LENGTHS)
            length = yield from _ask(seat, f"How long? [{_length_of(usual.rules)}]")
            if length is None:
                return None
            return NextGame(
                wanted.opponents, _lasting(wanted.rules, length or _length_of(usual.rules))
            )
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


def _length_of(rules: Rules) -> str:
    return counted(rules.deals, "deal") if rules.deals else counted(rules.target, "point")


def _lasting(rules: Rules, answer: str) -> Rules:
    """The rules, with the length that an answer such as `2`, `250` or `3 deals` asks for."""
    choices = {str(number): choice for number, choice in enumerate(_LENGTHS, 1)}
    found = _LENGTH.fullmatch(choices.get(answer, answer).replace(",", ""))
    if found is None or (not found["unit"] and int(found["number"]) < _LOWEST_BARE_TARGET):
        raise SetupError("type 1, 2 or 3, or a length such as 250 points or 7 deals")
    key = "deals" if found["unit"].startswith("deal") else "target"
    length = parse_rules(f"{key}={found['number']}")
    return replace(rules, target=length.target, deals=length.deals)


def _ask(seat: int, question: str) -> Steps[str | None]:
    return answer_to(Wait(Awaited.CHOICE, seat, question))


def _offer(choices: dict[str, str]) -> Said:
    return Said([f"  {n}. {name}: {choices[name]}" for n, name in enumerate(choices, 1)])


def _named(answer: str, choices: list[str]) -> str:
    """A choice may be given by its number."""
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    return " ".join(numbered.get(word, word) for word in answer.replace(",", " ").split())
