"""The games that Expert trains on: a mix of house rules, scores and opponents' styles."""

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

# How often the opponents have each style. At a larger table a learner among Hards has few of the
# turns, so more of the games are of that kind.
_STYLES_OF_ONE: Final = {LEARNER: 72, HARD: 20, LAYS_AT_ONCE: 4, EAGER: 1, STUBBORN: 3}
_STYLES_OF_SEVERAL: Final = {LEARNER: 32, HARD: 62, LAYS_AT_ONCE: 4, EAGER: 1, STUBBORN: 1}
_RULES_SHARES: Final = {"standard": 70, "club": 4, "round-the-corner": 4, "block": 5, "mixed": 17}
_LENGTH_SHARES: Final = {
    "target=100": 60,
    "target=500": 12,
    "target=1 target=30 target=50 target=200 target=300 target=1000": 10,
    "deals=1": 12,
    "deals=2 deals=2 deals=3 deals=5 deals=10": 6,
}
_SHARE_OF_FIRST_ROUNDS: Final = 0.25
_SHARE_WITH_NO_SCORE: Final = 0.2  # Of the seats, in a later round.
_HIGHEST_TOTAL_BY_DEALS: Final = 150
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
    "scoring=penalty",
)


def training_rules(rng: Random, players: int) -> Rules:
    (name,) = rng.choices(list(_RULES_SHARES), list(_RULES_SHARES.values()))
    (lengths,) = rng.choices(list(_LENGTH_SHARES), list(_LENGTH_SHARES.values()))
    words = [name]
    if name == "mixed":
        words = [rng.choice(each.split()) for each in _MIXED_RULES if rng.random() < _MIXED_SHARE]
        if rng.random() < _MIXED_SHARE:
            words.append(f"hand-size={rng.randint(3, min(13, largest_hand(players)))}")
    return parse_rules(" ".join([*words, rng.choice(lengths.split())]))


def training_totals(rng: Random, rules: Rules, players: int) -> tuple[int, ...]:
    """Each round is played from totals of its own, so that rare scores are met often."""
    if rng.random() < _SHARE_OF_FIRST_ROUNDS:
        return (0,) * players
    limit = rules.target if rules.deals is None else _HIGHEST_TOTAL_BY_DEALS
    return tuple(
        [0 if rng.random() < _SHARE_WITH_NO_SCORE else rng.randrange(limit) for _ in range(players)]
    )


def training_styles(rng: Random, players: int) -> bytes:
    """One learner, and opponents who share a style."""
    shares = _STYLES_OF_ONE if players == 2 else _STYLES_OF_SEVERAL
    (style,) = rng.choices(list(shares), list(shares.values()))
    styles = [style] * players
    styles[rng.randrange(players)] = LEARNER
    return bytes(styles)


def rule_based_bot(style: int, rng: Random) -> Bot | None:
    """None for a style that the networks play."""
    if style == LAYS_AT_ONCE:
        return Easy(rng) if rng.random() < 0.2 else Normal()
    return Hard() if style == HARD else None
