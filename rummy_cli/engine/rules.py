"""The house rules of one game. Each is declared here once, with its words and its limits."""

from dataclasses import Field, dataclass, field, fields
from typing import Any, Final, NamedTuple

from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import listed

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
MAX_TARGET: Final = 10_000
_SMALLEST_STOCK: Final = 6  # The fewest cards that a deal may leave in the stock.
_USUAL_HAND_SIZES: Final = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}  # By the number of players.


class HouseRule(NamedTuple):
    """How one field of `Rules` is written as `key=value`, and the values that it may have."""

    key: str  # The rule's name as it is typed, such as `ace-points`.
    words: dict[str, object]  # Each word and its value. Empty for a rule that takes a number.
    numbers: range  # The numbers that it may be. Empty for a rule that takes a word.
    format: int  # The first transcript format that has this rule.


def _choice(key: str, words: dict[str, object], format: int = 1) -> Any:
    """Declare a field of `Rules` that is set by one of these words. The first is the default.

    `key` is the rule's name as typed, and `format` the first transcript format that has it.
    """
    rule = HouseRule(key, words, range(0), format)
    return field(default=next(iter(words.values())), metadata={"rule": rule})


def _as_themselves(*words: str) -> dict[str, object]:
    """Map each word to itself, for a rule whose value is just its word."""
    return {word: word for word in words}


def _number(key: str, default: int | None, least: int, most: int, format: int = 1) -> Any:
    """Declare a field of `Rules` that is a whole number from `least` to `most`.

    `key` is the rule's name as typed, and `format` the first transcript format that has it.
    """
    rule = HouseRule(key, {}, range(least, most + 1), format)
    return field(default=default, metadata={"rule": rule})


@dataclass(frozen=True)
class Rules:
    """House rules, such as `Rules(target=500, ace="high")`. The defaults are the standard game."""

    # The total that ends the game.
    target: int = _number("target", 100, 1, MAX_TARGET)
    # Where an ace may stand in a run: A-2-3 only, also Q-K-A, or also K-A-2.
    ace: str = _choice("ace", _as_themselves("low", "high", "wrap"))
    # What an ace counts against a hand.
    ace_points: int = _number("ace-points", 1, 1, 15)
    # Whether a turn allows only one new meld, unless the player goes rummy.
    one_meld_per_turn: bool = _choice("melds-per-turn", {"any": False, "one": True})
    # Whether a player may lay off only after a meld of their own in this round.
    layoff_needs_meld: bool = _choice("layoff", {"anytime": False, "after-meld": True})
    # Whether a player must go out by discarding their last card.
    final_discard_required: bool = _choice("final-discard", {"optional": False, "required": True})
    # Whether going out with nothing laid in an earlier turn doubles the score.
    rummy_bonus: bool = _choice("rummy-bonus", {"double": True, "none": False})
    # What follows when the stock runs out: the pile is shuffled, the round ends, or the pile is
    # turned over.
    stock: str = _choice("stock", _as_themselves("reshuffle", "block", "turn-over"))
    # How many cards each player is dealt. With None it depends on the number of players.
    hand_size: int | None = _number("hand-size", None, 3, 13, format=2)
    # Who deals the next round: the next seat, or the winner of the last.
    dealer: str = _choice("dealer", _as_themselves("rotates", "winner"), format=2)
    # How many rounds the game has, in place of a target. With None it is played to the target.
    deals: int | None = _number("deals", None, 1, 100, format=2)
    # Who scores a round: its winner, or each player against themselves, the lowest total winning.
    scoring: str = _choice("scoring", _as_themselves("winner", "penalty"), format=2)

    def __post_init__(self) -> None:
        for each in fields(self):
            _check_value(each, getattr(self, each.name))

    @property
    def block(self) -> bool:
        """Whether the round ends when the stock runs out."""
        return self.stock == "block"


# Each rule, by the name of its field in `Rules`.
HOUSE_RULES: Final[dict[str, HouseRule]] = {
    each.name: each.metadata["rule"] for each in fields(Rules)
}


def _check_value(declared: Field[Any], value: object) -> None:
    """Raise SetupError unless a field of `Rules` may have this value."""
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
    """Return the most cards that this many players can each be dealt, leaving enough stock."""
    return (51 - _SMALLEST_STOCK) // players  # One card of the 52 is the upcard.


def hand_size(rules: Rules, players: int) -> int:
    """Return how many cards each of this many players is dealt.

    Raise SetupError for too few or too many players, or hands that leave too small a stock.
    """
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    if rules.hand_size is None:
        return _USUAL_HAND_SIZES[players]
    most = largest_hand(players)
    if rules.hand_size > most:
        raise SetupError(
            f"hand-size={rules.hand_size} leaves a stock of under {_SMALLEST_STOCK} cards: "
            f"{players} players can have {most} each at most"
        )
    return rules.hand_size
