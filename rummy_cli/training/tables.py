"""The tables that the networks train at: a mix of house rules, scores, aims and opponents."""

from random import Random
from typing import Final, NamedTuple

from rummy_cli.bots.expert.stakes import Aim
from rummy_cli.bots.expert.styles import EQUAL, Style, Traits, style_of
from rummy_cli.bots.roster import RIVAL, new_level
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules, largest_hand
from rummy_cli.engine.view import Bot
from rummy_cli.notation.house_rules import parse_rules

# The seats that the networks play. Any other is a level, such as `hard`.
LEARNER: Final = "learner"  # It plays as well as they can, and is the only seat that they learn.
EAGER: Final = "eager"  # It lays all that it can.
STUBBORN: Final = "stubborn"  # It lays nothing until it goes out.
_NETWORK_STYLES: Final = {
    LEARNER: EQUAL,
    EAGER: Traits(lays_early=1, lays_when_safe=1).style(),
    STUBBORN: Traits(stubborn=1).style(),
}

# How often, in per cent, Expert's networks meet each opponent.
_USUAL_OPPONENTS: Final = {LEARNER: 72, "hard": 20, "normal": 3, "easy": 1, EAGER: 1, STUBBORN: 3}
# At a larger table a learner among Hards has few of the turns, so more games are of that kind.
_SEVERAL_OPPONENTS: Final = {LEARNER: 32, "hard": 62, "normal": 3, "easy": 1, EAGER: 1, STUBBORN: 1}
# Several opponents in a last deal are all equals. Hard gives up its rummy once the leader has laid
# down to three cards, so even a few Hards teach a leader to lay, which loses to an equal.
_OPPONENTS_IN_A_LAST_DEAL: Final = {LEARNER: 100}
# How often the coach's networks meet each opponent: alone, and at a larger table.
_COACH_S_OPPONENT: Final = {LEARNER: 4, "hard": 23, "normal": 32, "easy": 7, RIVAL.text: 34}
_COACH_S_OPPONENTS: Final = {LEARNER: 2, "hard": 70, "normal": 14, "easy": 3, RIVAL.text: 11}
_RIVAL_RATINGS: Final = (800, 1900)  # Above these a rival is nearly an equal, and slow.
_SHARE_OF_MIXED_TABLES: Final = 0.2  # At these the coach's opponents are picked one by one.
# The share of the coach's tables that are played for points: of two, and of more.
_SHARE_FOR_POINTS, _SHARE_OF_SEVERAL_FOR_POINTS = 0.3, 0.05
# The size of a larger table is picked from these.
_TABLE_SIZES: Final = (3,) * 7 + (4,) * 11 + (5, 6)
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


class TrainingTable(NamedTuple):
    """What stays the same through several rounds of a training game."""

    rules: Rules
    seats: list[str]  # LEARNER, EAGER, STUBBORN or a level.
    aim: Aim

    def styles(self) -> tuple[Style, ...]:
        """Return how each seat really plays."""
        return tuple(
            _NETWORK_STYLES.get(seat) or style_of(Kind(seat), self.rules) for seat in self.seats
        )

    def told_styles(self) -> tuple[Style, ...]:
        """Return the styles that the learner is told of. Expert takes everybody for an equal."""
        return (EQUAL,) * len(self.seats) if self.aim is Aim.GAME else self.styles()

    def bots(self, rng: Random) -> list[Bot | None]:
        """Make a bot for each seat that is a level. The networks play those that have None."""
        return [
            None if seat in _NETWORK_STYLES else new_level(Kind(seat), rng) for seat in self.seats
        ]


def training_table(rng: Random, seats: int, is_told: bool) -> TrainingTable:
    """Pick a table at random, for the coach's networks if `is_told` and otherwise for Expert's.

    `seats` is the most that those networks can describe.
    """
    players = 2 if seats == 2 else rng.choice(_TABLE_SIZES)
    rules = _training_rules(rng, players, favours_hard_cases=players > 2 and not is_told)
    shares = _opponent_shares(rules, players, is_told)
    words = [_opponent(rng, shares) for _ in range(players)]
    if not is_told or rng.random() >= _SHARE_OF_MIXED_TABLES:
        words = words[:1] * players
    words[rng.randrange(players)] = LEARNER
    if not is_told:
        return TrainingTable(rules, words, Aim.GAME)
    for_points = _SHARE_FOR_POINTS if players == 2 else _SHARE_OF_SEVERAL_FOR_POINTS
    aim = Aim.POINTS if rng.random() < for_points else Aim.GAME_AND_POINTS
    return TrainingTable(rules, words, aim)


def _opponent_shares(rules: Rules, players: int, is_told: bool) -> dict[str, int]:
    """Return how often each opponent is met at such a table."""
    if is_told:
        return _COACH_S_OPPONENT if players == 2 else _COACH_S_OPPONENTS
    if players > 2 and rules.deals == 1:
        return _OPPONENTS_IN_A_LAST_DEAL
    return _SEVERAL_OPPONENTS if players > 2 else _USUAL_OPPONENTS


def _opponent(rng: Random, shares: dict[str, int]) -> str:
    """Pick one opponent by these shares, and a rating for a rival."""
    (word,) = rng.choices(list(shares), list(shares.values()))
    return f"{word}@{rng.randint(*_RIVAL_RATINGS)}" if word == RIVAL.text else word


def _training_rules(rng: Random, players: int, favours_hard_cases: bool) -> Rules:
    """Pick the house rules and the length of a training game at random.

    The hard cases are last deals and penalties, among several equals.
    """
    (name,) = rng.choices(list(_RULES_SHARES), list(_RULES_SHARES.values()))
    (lengths,) = rng.choices(list(_LENGTH_SHARES), list(_LENGTH_SHARES.values()))
    if favours_hard_cases and rng.random() < _SHARE_OF_EXTRA_LAST_DEALS:
        lengths = "deals=1"
    elif favours_hard_cases and rng.random() < _SHARE_OF_EXTRA_PENALTIES:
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
