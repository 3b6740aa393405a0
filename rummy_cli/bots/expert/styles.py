"""How a seat plays, as the few numbers that the networks are told about it."""

from typing import NamedTuple, TypeAlias

from rummy_cli.bots.expert.features.rows import UNIT
from rummy_cli.bots.rival import habits_at
from rummy_cli.bots.roster import is_rival, level_of, rating_of
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules

# A style is a seat's `Traits` as the networks read them, with one byte for each.
Style: TypeAlias = bytes


class Traits(NamedTuple):
    """How often a seat does each thing that Expert does not, from 0 to 1."""

    by_rote: float = 0  # It plays by rules of thumb.
    lays_early: float = 0  # It lays while an opponent can still go rummy.
    lays_when_safe: float = 0  # It lays even when none can.
    overlooks: float = 0  # It misses lay-offs, runs and useful discards.
    careless: float = 0  # It discards at random.
    stubborn: float = 0  # It lays nothing until it goes out.

    def style(self) -> Style:
        return bytes(round(UNIT * trait) for trait in self)


EQUAL = Traits().style()  # The style of a seat that plays as well as the networks can.
_EASY = Traits(by_rote=1, lays_early=1, lays_when_safe=1, overlooks=0.5, careless=1)
_BY_LEVEL = {
    "random": _EASY,
    "easy": _EASY,
    "normal": Traits(by_rote=1, lays_early=1, lays_when_safe=1),
    "hard": Traits(by_rote=1),
    "expert": Traits(),
}


def traits_of(style: Style) -> Traits:
    """Return the traits that a style stands for."""
    return Traits(*(byte / UNIT for byte in style))


def style_of(kind: Kind, rules: Rules) -> Style:
    """Return the style in which a built-in level plays under these rules."""
    level, rating = level_of(kind), rating_of(kind)
    assert level is not None
    if rating is None or not is_rival(kind):
        return _BY_LEVEL[level.name].style()
    habits = habits_at(rating)
    if not rules.rummy_bonus:  # A rival holds only for the bonus.
        habits = habits._replace(holds=habits.thinks, holds_if_safe=habits.thinks)
    return Traits(
        1 - habits.thinks, 1 - habits.holds, 1 - habits.holds_if_safe, 1 - habits.sees_layoffs
    ).style()
