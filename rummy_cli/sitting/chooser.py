"""The menu that asks whom to play, under which rules, and for how long."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rummy_cli.bots.roster import LEVELS, OFFERED_LEVELS
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.notation.house_rules import house_rule_words, parse_rules, with_equals_signs
from rummy_cli.sitting.announcements import house_rule_choices
from rummy_cli.sitting.events import Refused, Said
from rummy_cli.sitting.new_games import NextGame, read_new_game, rules_to_keep, same_again
from rummy_cli.sitting.waits import Awaited, Steps, Wait, answer_to, menu
from rummy_cli.support.errors import RummyError, SetupError
from rummy_cli.support.wording import counted

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_COUNTS = {str(count): "" for count in range(1, MAX_PLAYERS)}
_LEVELS = {name: LEVELS[name].summary for name in OFFERED_LEVELS} | {
    "human": "another person at this keyboard"
}
_MIXED = "mixed"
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

_Answer = TypeVar("_Answer")


class _BackedOutError(Exception):
    """The person typed quit at one of the menu's questions."""


def choose_game(last: GameState, seat: int) -> Steps[NextGame | None]:
    """Ask for the next game, with `last` as the default. Return None if the person backs out."""
    yield Said(["A new game. Enter keeps what is in brackets, and q goes back."], "bold")
    try:
        return (yield from _Menu(last, seat).ask_for_game())
    except _BackedOutError:
        return None


class _Menu:
    """Asks for a new game's opponents, rules and length, with the last game's as the defaults."""

    def __init__(self, last: GameState, seat: int) -> None:
        self._last, self._seat = last, seat

    def ask_for_game(self) -> Steps[NextGame]:
        """Ask for the opponents, the rules, and the length unless the rules have named one."""
        opponents = yield from self._ask_for_opponents()
        rules = rules_to_keep(self._last)
        house_rules = " ".join(house_rule_words(rules, leaving_out=("target", "deals")))

        def read_rules(words: str) -> tuple[NextGame, bool]:
            names_length = re.search("target=|deals=", with_equals_signs(words)) is not None
            return read_new_game(f"{opponents} {words}", self._last), names_length

        yield Said([house_rule_choices()], "faint")
        question = f"Rules? [{house_rules or 'standard'}]"
        wanted, has_length = yield from self._ask(question, _PRESETS, read_rules)
        if has_length:
            return wanted
        length = counted(rules.deals, "deal") if rules.deals else counted(rules.target, "point")
        rules = yield from self._ask(
            f"How long? [{length}]",
            _LENGTHS,
            lambda text: _with_length(wanted.rules, text or length),
        )
        return NextGame(wanted.opponents, rules)

    def _ask_for_opponents(self) -> Steps[str]:
        """Ask how many opponents and which levels. Return, say, "hard easy", or "" for the same."""
        before = [kind.text for kind in same_again(self._last).opponents]
        question = f"How many opponents, 1 to {len(_COUNTS)}? [{len(before)}]"
        count = yield from self._ask(question, _COUNTS, lambda text: _read_count(text, len(before)))
        default = before if count == len(before) else ["normal"] * count
        question = "Level?" if count == 1 else "Levels, one for all or one each?"
        choices = _LEVELS if count == 1 else _LEVELS | {_MIXED: "choose each in turn"}
        levels = yield from self._ask(
            f"{question} [{' '.join(default)}]", choices, lambda text: self._levels(text, count)
        )
        if levels == [_MIXED]:
            levels = []
            for number in range(1, count + 1):
                levels += yield from self._ask(
                    f"Opponent {number} of {count}? [normal]",
                    _LEVELS,
                    lambda text: self._levels(text or "normal", 1),
                )
        return "" if not levels and default is before else " ".join(levels or default)

    def _levels(self, text: str, count: int) -> list[str]:
        """Parse one level for all `count` opponents, or one each, and return a level for each.

        An empty answer gives [], and `mixed` is returned as it is.
        """
        levels = text.split()
        if not levels or (levels == [_MIXED] and count > 1):
            return levels
        if len(levels) not in (1, count):
            raise SetupError(f"name one level for all {count}, or one for each")
        read_new_game(f"{text} standard", self._last)  # It refuses a word that is no level.
        return levels * (count // len(levels))

    def _ask(
        self, question: str, choices: dict[str, str], read: Callable[[str], _Answer]
    ) -> Steps[_Answer]:
        """Ask until `read` accepts the answer, and return what it makes of it.

        Choices may be given by their numbers. `quit` raises _BackedOutError.
        """
        wait = Wait(Awaited.CHOICE, self._seat, question, menu(choices))
        while (answer := (yield from answer_to(wait))) is not None:
            words = answer.replace(",", " ").split()
            if all(word.isdecimal() and len(word) == 1 for word in words):
                answer = " ".join(map(wait.line_for, words))
            try:
                return read(answer)
            except RummyError as error:
                yield Refused(str(error))
        raise _BackedOutError


def _read_count(text: str, default: int) -> int:
    """Parse a number of opponents, such as "2" or "two". An empty answer gives `default`."""
    number = _NUMBERS.get(text, text)
    if number and number not in _COUNTS:
        raise SetupError(f"type a number from 1 to {len(_COUNTS)}")
    return int(number or default)


def _with_length(rules: Rules, answer: str) -> Rules:
    """Return the rules with the length that an answer such as `250` or `3 deals` asks for."""
    found = _LENGTH.fullmatch(answer.replace(",", ""))
    if found is None or (not found["unit"] and int(found["number"]) < _LOWEST_BARE_TARGET):
        raise SetupError("type 1, 2 or 3, or a length such as 250 points or 7 deals")
    key = "deals" if found["unit"].startswith("deal") else "target"
    length = parse_rules(f"{key}={found['number']}")
    return replace(rules, target=length.target, deals=length.deals)
