"""The games that Expert trains on: a mix of house rules, scores and opponents' styles."""

from random import Random
from typing import Final

from rummy_cli.bots.levels import Easy, Hard, Normal
from rummy_cli.engine.rules import Rules, largest_hand
from rummy_cli.engine.view import Bot
from rummy_cli.notation.house_rules import parse_rules

# The styles in which a seat can play.
LEARNER: Final = 0  # Plays as well as the networks can, and is the only style that they learn.
HARD: Final = 1  # The level of that name.
LAYS_AT_ONCE: Final = 2  # Normal, or now and then Easy.
EAGER: Final = 3  # The networks, but laying all that they can.
STUBBORN: Final = 4  # The networks, but laying nothing until they go out.

# How often, in per cent, the opponents have each style.
_USUAL_STYLES: Final = {LEARNER: 72, HARD: 20, LAYS_AT_ONCE: 4, EAGER: 1, STUBBORN: 3}
# At a larger table a learner among Hards has few of the turns, so more of the games are of that
# kind, unless they are under penalties.
_STYLES_OF_SEVERAL: Final = {LEARNER: 32, HARD: 62, LAYS_AT_ONCE: 4, EAGER: 1, STUBBORN: 1}
# Several opponents in a last deal are all equals. Hard gives up its rummy once the leader has laid
# down to three cards, so even a few Hards teach a leader to lay, which loses to an equal.
_STYLES_IN_A_LAST_DEAL: Final = {LEARNER: 100}
# How often each preset of house rules is played. A mixed game is made from _MIXED_RULES.
_RULES_SHARES: Final = {"standard": 70, "club": 4, "round-the-corner": 4, "block": 5, "mixed": 17}
# How often a game has each length. Where a key has several, one of them is picked.
_LENGTH_SHARES: Final = {
    "target=100": 60,
    "target=500": 12,
    "target=1 target=30 target=50 target=200 target=300 target=1000": 10,
    "deals=1": 12,
    "deals=2 deals=2 deals=3 deals=5 deals=10": 6,
}
# At a larger table the right play in a last deal turns sharply on the lead, so this share of the
# tables play one, besides those above.
_SHARE_OF_EXTRA_LAST_DEALS: Final = 0.35
# And this share of the rest play under penalties, where it matters which opponent is caught.
_SHARE_OF_EXTRA_PENALTIES: Final = 0.2
_SHARE_OF_FIRST_ROUNDS: Final = 0.25  # These are played with every total at 0.
_SHARE_WITH_NO_SCORE: Final = 0.2  # In any other round, this share of the seats are still at 0.
_SHARE_OF_SEVERAL_WITH_NO_SCORE: Final = 0.45  # The same where only one of several scores a round.
# In a game of deals totals go up to this, and further for each player beyond two, since a round
# then scores more.
_HIGHEST_TOTAL_BY_DEALS: Final = 150
_HIGHER_FOR_EACH_PLAYER: Final = 100
# In a mixed game, each line of _MIXED_RULES gives one of its rules with this chance.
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
    """Pick the house rules and the length of a training game at random."""
    (name,) = rng.choices(list(_RULES_SHARES), list(_RULES_SHARES.values()))
    (lengths,) = rng.choices(list(_LENGTH_SHARES), list(_LENGTH_SHARES.values()))
    if players > 2 and rng.random() < _SHARE_OF_EXTRA_LAST_DEALS:
        lengths = "deals=1"
    elif players > 2 and rng.random() < _SHARE_OF_EXTRA_PENALTIES:
        name = "scoring=penalty"
    words = [name]
    if name == "mixed":
        words = [rng.choice(each.split()) for each in _MIXED_RULES if rng.random() < _MIXED_SHARE]
        if rng.random() < _MIXED_SHARE:
            words.append(f"hand-size={rng.randint(3, min(13, largest_hand(players)))}")
    return parse_rules(" ".join([*words, rng.choice(lengths.split())]))


def training_totals(rng: Random, rules: Rules, players: int) -> tuple[int, ...]:
    """Pick the totals that a round is played from at random, so that rare scores are met often."""
    if rng.random() < _SHARE_OF_FIRST_ROUNDS:
        return (0,) * players
    limit = rules.target
    if rules.deals is not None:
        limit = _HIGHEST_TOTAL_BY_DEALS + _HIGHER_FOR_EACH_PLAYER * (players - 2)
    no_score = _SHARE_WITH_NO_SCORE
    if players > 2 and rules.scoring != "penalty":
        no_score = _SHARE_OF_SEVERAL_WITH_NO_SCORE
    return tuple(0 if rng.random() < no_score else rng.randrange(limit) for _ in range(players))


def training_styles(rng: Random, rules: Rules, players: int) -> bytes:
    """Pick each seat's style for a round: one learner, and opponents who share a style."""
    if players > 2 and rules.deals == 1:
        shares = _STYLES_IN_A_LAST_DEAL
    elif players > 2 and rules.scoring != "penalty":
        shares = _STYLES_OF_SEVERAL
    else:
        shares = _USUAL_STYLES
    (style,) = rng.choices(list(shares), list(shares.values()))
    styles = [style] * players
    styles[rng.randrange(players)] = LEARNER
    return bytes(styles)


def rule_based_bot(style: int, rng: Random) -> Bot | None:
    """Return a bot that plays this style, or None for a style that the networks play."""
    if style == LAYS_AT_ONCE:
        return Easy(rng) if rng.random() < 0.2 else Normal()
    return Hard() if style == HARD else None
