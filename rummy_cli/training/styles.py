"""The games that Expert trains on: a mix of house rules, and of opponents' styles."""

from random import Random
from typing import Final

from rummy_cli.bots.levels import Easy, Hard, Normal
from rummy_cli.engine.rules import Rules, largest_hand
from rummy_cli.engine.view import Bot
from rummy_cli.notation.house_rules import parse_rules

LEARNER: Final = 0  # Plays as well as the networks can, and is the only style that they learn.
HARD: Final = 1
LAYS_AT_ONCE: Final = 2  # Normal, or now and then Easy.
EAGER: Final = 3  # The networks, but laying all that they can.
STUBBORN: Final = 4  # The networks, but laying nothing until they go out.

_OPPONENT_SHARES: Final = {LEARNER: 66, HARD: 23, LAYS_AT_ONCE: 5, EAGER: 2, STUBBORN: 4}
_RULES_SHARES: Final = {"standard": 58, "club": 7, "round-the-corner": 7, "block": 7, "mixed": 21}
# In a mixed game, each of these is used with this chance.
_MIXED_SHARE: Final = 0.2
_MIXED_RULES: Final = (
    "ace=high ace=wrap",
    "ace-points=5 ace-points=11 ace-points=15",
    "melds-per-turn=one",
    "layoff=after-meld",
    "final-discard=required",
    "rummy-bonus=none",
    "stock=block stock=turn-over",
    "dealer=winner",
    "deals=1 deals=2 deals=3 deals=5 deals=10",
    "scoring=penalty",
    "target=1 target=30 target=50 target=200 target=300 target=500",
)


def training_rules(rng: Random, players: int) -> Rules:
    (name,) = rng.choices(list(_RULES_SHARES), list(_RULES_SHARES.values()))
    if name != "mixed":
        return parse_rules(name)
    words = [rng.choice(each.split()) for each in _MIXED_RULES if rng.random() < _MIXED_SHARE]
    if rng.random() < _MIXED_SHARE:
        words.append(f"hand-size={rng.randint(3, min(13, largest_hand(players)))}")
    return parse_rules(" ".join(words))


def training_styles(rng: Random, players: int) -> bytes:
    """One learner, and opponents who share a style."""
    (style,) = rng.choices(list(_OPPONENT_SHARES), list(_OPPONENT_SHARES.values()))
    styles = [style] * players
    styles[rng.randrange(players)] = LEARNER
    return bytes(styles)


def rule_based_bot(style: int, rng: Random) -> Bot | None:
    """None for a style that the networks play."""
    if style == LAYS_AT_ONCE:
        return Easy(rng) if rng.random() < 0.2 else Normal()
    return Hard() if style == HARD else None
