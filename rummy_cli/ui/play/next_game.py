"""What comes next without leaving the table, and the words after `new`."""

from enum import Enum, auto
from typing import NamedTuple

from rummy_cli.bots.roster import (
    OFFERED_LEVELS,
    is_built_in,
)
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.notation.house_rules import PRESETS, parse_rules
from rummy_cli.wording import listed, quoted, suggestion

NEW_GAME_HELP = [
    "Type new, then 1 to 5 opponents and any rules, as in: new hard easy club",
    f"Opponents: {listed([*OFFERED_LEVELS, 'human'], 'or')}.",
    f"Rules: {listed(PRESETS, 'or')}, and words such as target=250.",
]


class AfterGame(Enum):
    """What can be done with a finished game."""

    REVIEW = auto()
    PRACTICE = auto()


class NextGame(NamedTuple):
    opponents: list[Kind]
    rules: Rules
    is_chosen: bool = True  # If not, these are only the defaults of a menu.


def same_again(game: GameState) -> NextGame:
    kinds = [player.kind for player in game.players]
    del kinds[min(game.human_seats(), default=0)]
    return NextGame(kinds, game.rules)


def read_new_game(text: str, game: GameState) -> NextGame:
    """What the words leave out stays as it is in `game`. They never name code to run."""
    opponents: list[Kind] = []
    rule_words = []
    for word in text.replace(",", " ").split():
        word = word.removeprefix("--")
        if word in PRESETS or "=" in word:
            rule_words.append(word)
        elif is_built_in(Kind(word)):
            opponents.append(Kind(word))
        elif word not in ("game", "vs", "against", "and", "rules"):
            choices = [*OFFERED_LEVELS, *PRESETS]
            hint = suggestion(word, choices, f"there are {listed(choices)}")
            raise SetupError(f"{quoted(word)} is no level and no rule: {hint}")
    rules = parse_rules(" ".join(rule_words)) if rule_words else game.rules
    chosen = NextGame(opponents or same_again(game).opponents, rules, bool(opponents or rule_words))
    hand_size(rules, 1 + len(chosen.opponents))  # Refuses a table that cannot be dealt.
    return chosen
