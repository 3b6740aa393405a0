"""The house rules of one game. Each is declared here once, with its words and its limits."""

from dataclasses import Field, dataclass, field, fields
from typing import Any, Final, NamedTuple

from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import listed

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
MAX_TARGET: Final = 10_000
_SMALLEST_STOCK: Final = 6


class HouseRule(NamedTuple):
    """How one field of `Rules` is written, as `key=value`, and what it may be."""

    key: str
    words: dict[str, object]  # Each word and its value. Empty for a rule that takes a number.
    numbers: range
    format: int  # The first transcript format that has this rule.


def _choice(key: str, words: dict[str, object], format: int = 1) -> Any:
    """The first word is the default."""
    rule = HouseRule(key, words, range(0), format)
    return field(default=next(iter(words.values())), metadata={"rule": rule})


def _named(*words: str) -> dict[str, object]:
    return {word: word for word in words}


def _number(key: str, default: int | None, least: int, most: int, format: int = 1) -> Any:
    rule = HouseRule(key, {}, range(least, most + 1), format)
    return field(default=default, metadata={"rule": rule})


@dataclass(frozen=True)
class Rules:
    """House rules, such as `Rules(target=500, ace="high")`. The defaults are the standard game."""

    target: int = _number("target", 100, 1, MAX_TARGET)
    ace: str = _choice("ace", _named("low", "high", "wrap"))
    ace_points: int = _number("ace-points", 1, 1, 15)
    one_meld_per_turn: bool = _choice("melds-per-turn", {"any": False, "one": True})
    layoff_needs_meld: bool = _choice("layoff", {"anytime": False, "after-meld": True})
    final_discard_required: bool = _choice("final-discard", {"optional": False, "required": True})
    rummy_bonus: bool = _choice("rummy-bonus", {"double": True, "none": False})
    stock: str = _choice("stock", _named("reshuffle", "block", "turn-over"))
    hand_size: int | None = _number("hand-size", None, 3, 13, format=2)
    dealer: str = _choice("dealer", _named("rotates", "winner"), format=2)
    deals: int | None = _number("deals", None, 1, 100, format=2)
    scoring: str = _choice("scoring", _named("winner", "penalty"), format=2)

    def __post_init__(self) -> None:
        for each in fields(self):
            _check(each, getattr(self, each.name))

    @property
    def block(self) -> bool:
        """Whether the round ends when the stock runs out."""
        return self.stock == "block"


# Each rule, by the name of its field in `Rules`.
HOUSE_RULES: Final[dict[str, HouseRule]] = {
    each.name: each.metadata["rule"] for each in fields(Rules)
}


def _check(declared: Field[Any], value: object) -> None:
    rule: HouseRule = declared.metadata["rule"]
    if value is declared.default:
        return
    if rule.words and value not in rule.words.values():
        wanted = listed(map(repr, rule.words.values()), "or")
        raise SetupError(f"{declared.name} must be {wanted}, not {value!r}")
    if not rule.words and (type(value) is not int or value not in rule.numbers):
        wanted = f"{rule.numbers[0]} to {rule.numbers[-1]}"
        raise SetupError(f"{rule.key} must be {wanted}, not {value!r}")


def largest_hand(players: int) -> int:
    return (51 - _SMALLEST_STOCK) // players  # One card of the 52 is the upcard.


def hand_size(rules: Rules, players: int) -> int:
    """How many cards each player is dealt. Refuses a table that one deck cannot serve."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    if rules.hand_size is None:
        return 10 if players == 2 else 7 if players <= 4 else 6
    most = largest_hand(players)
    if rules.hand_size > most:
        raise SetupError(
            f"hand-size={rules.hand_size} leaves a stock of under {_SMALLEST_STOCK} cards: "
            f"{players} players can have {most} each at most"
        )
    return rules.hand_size
